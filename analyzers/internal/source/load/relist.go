package load

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/cache"
)

// listOrRecall is listAround, but takes the answer from a cache if it can.
//
// Where little has changed, go list is most of a run. What it says depends only on the
// go command's settings, the module files, and the names and heads of the Go files. An
// answer that holds an error, or a package that the key does not cover, is not kept.
func (w *workspace) listOrRecall(ctx context.Context, patterns []string, store *cache.Cache) ([]*listed, error) {
	if store == nil {
		return w.listAround(ctx, patterns)
	}
	key, covered := w.listKey(patterns)
	if packages, ok := w.recallList(store, key); ok {
		return packages, nil
	}
	packages, err := w.listAround(ctx, patterns)
	if err != nil || len(w.absent) > 0 {
		return packages, err
	}

	var kept []listed
	for _, p := range packages {
		one := *p
		_, downloaded := within(w.GOMODCACHE, p.Dir)
		isCovered := len(p.CgoFiles) == 0 && (covered[p.Dir] || len(p.GoFiles) == 0)
		switch {
		case p.Error != nil || !p.Standard && !downloaded && !isCovered:
			return packages, nil
		case !p.Standard && !downloaded: // so that a copy of the checkout can share the answer
			one.Dir = filepath.FromSlash(relative(w.dir, p.Dir))
		}
		kept = append(kept, one)
	}
	var data bytes.Buffer
	if after, _ := w.listKey(patterns); after == key && gob.NewEncoder(&data).Encode(kept) == nil {
		store.Put(key, data.Bytes())
	}
	return packages, nil
}

func (w *workspace) recallList(store *cache.Cache, key cache.Key) (packages []*listed, ok bool) {
	data, ok := store.Get(key)
	if !ok || gob.NewDecoder(bytes.NewReader(data)).Decode(&packages) != nil {
		return nil, false
	}
	for _, p := range packages {
		p.Dir = absolute(w.dir, p.Dir)
		if _, err := os.Stat(p.Dir); err != nil { // the module cache was cleaned, and go list will refill it
			return nil, false
		}
	}
	return packages, true
}

// listKey hashes all that go list reads of the local modules, and returns the folders
// whose Go files that covers.
func (w *workspace) listKey(patterns []string) (_ cache.Key, covered map[string]bool) {
	env := w.goEnv
	env.GOMOD, env.GOWORK = "", ""
	h := cache.NewHash().Strings("list", fmt.Sprint(env), w.tags).Strings(patterns...)
	add := func(name string, part func([]byte) []byte) {
		text, err := os.ReadFile(name)
		h.Strings(relative(w.dir, name), fmt.Sprint(err == nil)).Bytes(part(text))
	}
	whole := func(text []byte) []byte { return text }

	if w.isWorkspace() {
		add(w.GOWORK, whole)
		add(w.GOWORK+".sum", whole)
		add(filepath.Join(filepath.Dir(w.GOWORK), "vendor", "modules.txt"), whole)
	}
	if name := flagValue(w.GOFLAGS, "modfile"); name != "" {
		add(absolute(w.dir, name), whole)
	}
	covered = map[string]bool{}
	onDisk := newTree()
	for _, dir := range slices.Concat(w.modules, w.replacements()) {
		for _, name := range []string{"go.mod", "go.sum", filepath.Join("vendor", "modules.txt")} {
			add(filepath.Join(dir, name), whole)
		}
		for _, name := range onDisk.files(dir) {
			add(name, head)
			covered[filepath.Dir(name)] = true
		}
	}
	return h.Sum(), covered
}

// replacements returns the folders that stand in for modules.
func (w *workspace) replacements() []string {
	var dirs []string
	add := func(from string, replaces []*modfile.Replace) {
		for _, r := range replaces {
			if r.New.Version == "" {
				dirs = append(dirs, absolute(from, filepath.FromSlash(r.New.Path)))
			}
		}
	}
	for _, dir := range w.modules {
		text, _ := os.ReadFile(filepath.Join(dir, "go.mod")) // go list reports a file that is bad
		if mod, err := modfile.Parse("go.mod", text, nil); err == nil {
			add(dir, mod.Replace)
		}
	}
	if w.isWorkspace() {
		text, _ := os.ReadFile(w.GOWORK)
		if work, err := modfile.ParseWork("go.work", text, nil); err == nil {
			add(filepath.Dir(w.GOWORK), work.Replace)
		}
	}
	return dirs
}

// head returns the start of a Go file, to the end of its imports.
func head(text []byte) []byte {
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return text
	}
	return text[:file.End()-file.FileStart]
}
