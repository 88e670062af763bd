package cli

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/revision"
	"github.com/chargeonce/chargeonce/analyzers/internal/check"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/query"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/cache"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/load"
)

// A run is the analysis of one tree, before any rule has looked at it.
type run struct {
	config     *config.Config
	program    *check.Program
	selected   func(file string) bool
	usesStripe bool
	problems   []string // why it is incomplete
	notes      []string // what was not checked or has no effect, and cannot hide a finding in what was
}

// An outcome is the part of a run that the cache keeps.
type outcome struct {
	Program         *check.Program
	Problems, Notes []string
	Mistakes        []string // in the settings
}

func everyFile(string) bool { return true }

// analyze loads and links the packages of a request. If nothing has changed
// since an earlier run, it takes the whole outcome from the cache.
//
// It prints the notes on the working tree. A base revision's are of no interest, and
// nor is it a mistake that the settings do not fit one.
func (c *command) analyze(ctx context.Context, cfg *config.Config, req load.Request) (*run, error) {
	req.Tags = c.tags
	req.Modules = cfg.Modules
	req.Always = len(cfg.Functions["payment"]) > 0
	req.Cache = cache.Default()
	loaded, o, err := c.outcome(ctx, cfg, req)
	if err != nil {
		return nil, err
	}

	r := &run{
		config:     cfg,
		program:    o.Program,
		selected:   loaded.Selected,
		usesStripe: loaded.UsesStripe || req.Always,
		problems:   o.Problems,
		notes:      o.Notes,
	}
	for _, err := range loaded.Unlisted {
		r.problems = append(r.problems, err.Error())
	}
	if len(loaded.LeftOut) > 0 && r.usesStripe {
		r.notes = append(r.notes, loaded.DescribeLeftOut())
	} else if len(loaded.LeftOut) > 0 {
		r.problems = append(r.problems, loaded.DescribeLeftOut())
	}
	if req.Dir == c.dir {
		r.problems = append(r.problems, o.Mistakes...)
		r.notes = append(r.notes, c.notesOnFiles(cfg, loaded.Modules)...)
		c.tell(r.notes)
		query.Locate(revision.Root(c.dir), r.program.Flows)
	}
	return r, nil
}

// tell prints each note once, though -fix analyses several times.
func (c *command) tell(notes []string) {
	for _, note := range notes {
		if !slices.Contains(c.told, note) {
			c.told = append(c.told, note)
			c.warn("%s", note)
		}
	}
}

func (c *command) outcome(ctx context.Context, cfg *config.Config, req load.Request) (*load.Result, *outcome, error) {
	var status *progress
	if isTerminal(c.stderr) && req.Dir == c.dir {
		status = startProgress(c.stderr, "listing packages")
		defer status.stop()
	}
	files, err := config.SchemaFiles(cfg, req.Dir)
	if err != nil {
		return nil, nil, err
	}
	keyOf := func(sources cache.Key) cache.Key {
		settings := fmt.Sprintf("%q %q %q", cfg.Functions, cfg.Modules, cfg.UnrestrictedKeys)
		return cache.NewHash().Strings("outcome", settings, files.Stamp()).Keys(sources).Sum()
	}
	var o *outcome
	req.Progress = func(done, total int) { status.show(fmt.Sprintf("read %d of %d packages", done, total)) }
	req.Known = func(sources cache.Key) bool {
		o = recall(req.Cache, keyOf(sources))
		return o != nil
	}
	c.loading.Lock()
	loaded, err := load.Load(ctx, req)
	c.loading.Unlock()
	if err != nil || o != nil {
		return loaded, o, err
	}

	status.show("following calls")
	if o, err = outcomeOf(ctx, cfg, files, req.Dir, loaded); err != nil {
		return nil, nil, err
	}
	if loaded.Key != (cache.Key{}) {
		remember(req.Cache, keyOf(loaded.Key), o)
	}
	return loaded, o, nil
}

func outcomeOf(
	ctx context.Context, cfg *config.Config, files *schema.Files, dir string, loaded *load.Result,
) (*outcome, error) {
	var programs []*check.Program
	for _, source := range loaded.Programs {
		program, err := unlessInterrupted(ctx, func() (*check.Program, error) {
			return check.LinkOnDemand(ctx, cfg, source.Packages, schema.New(files, source.Packages), source)
		})
		if err != nil {
			return nil, err
		}
		programs = append(programs, program)
	}
	o := &outcome{Program: check.Merge(programs)}
	o.Problems, o.Notes = loaded.Troubles(o.Program.Paying())
	for _, p := range o.Program.Problems {
		if p.File != "" {
			p.Note = fmt.Sprintf("%s:%d: %s", report.Relative(dir, p.File), p.Line, p.Note)
		}
		o.Problems = append(o.Problems, p.Note)
	}
	mistakes, notes, err := checkSettings(ctx, cfg, loaded)
	o.Mistakes, o.Notes = mistakes, append(o.Notes, notes...)
	return o, err
}

func recall(store *cache.Cache, key cache.Key) *outcome {
	data, ok := store.Get(key)
	if o := (&outcome{Program: new(check.Program)}); ok && gob.NewDecoder(bytes.NewReader(data)).Decode(o) == nil {
		return o
	}
	return nil
}

func remember(store *cache.Cache, key cache.Key, o *outcome) {
	var data bytes.Buffer
	if gob.NewEncoder(&data).Encode(o) == nil {
		store.Put(key, data.Bytes())
	}
}

// conclude tells of a run's problems, which outrank any other status.
func (c *command) conclude(problems []string, status int) int {
	for _, problem := range problems {
		c.warn("%s", problem)
		status = incomplete
	}
	return status
}
