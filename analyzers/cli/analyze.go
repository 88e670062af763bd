package cli

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"

	"github.com/chargeonce/chargeonce/analyzers/internal/check"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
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
}

func everyFile(string) bool { return true }

// analyze loads and links the packages of a request. If nothing has changed
// since a complete run, it takes the whole program from the cache.
func (c *command) analyze(ctx context.Context, cfg *config.Config, req load.Request) (*run, error) {
	var status *progress
	if isTerminal(c.stderr) {
		status = startProgress(c.stderr, "listing packages")
		defer status.stop()
	}

	schemaFiles, err := config.SchemaFiles(cfg, req.Dir)
	if err != nil {
		return nil, err
	}
	var program *check.Program
	programKey := func(sources cache.Key) cache.Key {
		return cache.NewHash().Strings("program", fmt.Sprintf("%q", cfg.Functions), schemaFiles.Stamp()).Keys(sources).Sum()
	}
	req.Tags = c.tags
	req.Modules = cfg.Modules
	req.Always = len(cfg.Functions["payment"]) > 0
	req.Cache = cache.Default()
	req.Progress = func(done, total int) { status.show(fmt.Sprintf("read %d of %d packages", done, total)) }
	req.Known = func(sources cache.Key) bool {
		program = cachedProgram(req.Cache, programKey(sources))
		return program != nil
	}
	loaded, err := load.Load(ctx, req)
	if err != nil {
		return nil, err
	}

	r := &run{config: cfg, selected: loaded.Selected, usesStripe: loaded.UsesStripe || req.Always}
	switch {
	case program != nil:
	case !r.usesStripe:
		program = new(check.Program)
	default:
		status.show("following calls")
		program = check.Link(ctx, cfg, loaded.Packages, schema.New(schemaFiles, loaded.Packages), true)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if req.Cache != nil && len(loaded.Skipped)+len(program.Problems) == 0 {
			cacheProgram(req.Cache, programKey(loaded.Key), program)
		}
	}
	r.program = program

	for _, err := range loaded.Troubles() {
		r.problems = append(r.problems, err.Error())
	}
	for _, p := range program.Problems {
		if p.File != "" {
			p.Note = fmt.Sprintf("%s:%d: %s", report.Relative(req.Dir, p.File), p.Line, p.Note)
		}
		r.problems = append(r.problems, p.Note)
	}
	return r, nil
}

func cachedProgram(store *cache.Cache, key cache.Key) *check.Program {
	data, ok := store.Get(key)
	if p := new(check.Program); ok && gob.NewDecoder(bytes.NewReader(data)).Decode(p) == nil {
		return p
	}
	return nil
}

func cacheProgram(store *cache.Cache, key cache.Key, p *check.Program) {
	var data bytes.Buffer
	if gob.NewEncoder(&data).Encode(p) == nil {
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
