package load

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/cache"
)

// computeKeys sets the key and surface of every package in graphs, and returns the
// key of the whole result.
//
// A package's key covers its own text and the surfaces of its imports. A surface
// of the user's leaves out bodies, comments and layout, so that editing those
// changes one key only. Neither covers the package's folder, so that a copy of a
// checkout, such as that of a pull request's base, shares its digests.
func (r *Result) computeKeys(ctx context.Context, graphs []*graph, store *cache.Cache) (cache.Key, error) {
	for _, g := range graphs {
		settings := g.settings()
		err := job{
			after: func(p *pkg) []*pkg { return p.imports },
			do:    func(p *pkg) { g.computeKey(p, settings, store) },
		}.run(ctx, g.all)
		if err != nil {
			return cache.Key{}, err
		}
	}
	whole := cache.NewHash().Strings("result", r.dir)
	for _, g := range r.graphs {
		whole.Strings(g.modules...)
		for _, p := range filter(g.all, (*pkg).hasDigest) {
			whole.Keys(p.key).Strings(p.Dir, fmt.Sprint(p.selected, p.obstacle()))
		}
	}
	return whole.Sum(), nil
}

// settings hashes what bears on type-checking besides the files themselves.
func (g *graph) settings() cache.Key {
	h := cache.NewHash().Strings(g.GOVERSION, g.GOOS, g.GOARCH, g.GOEXPERIMENT, g.GOFLAGS, g.tags)
	for _, setting := range slices.Concat(slices.Sorted(slices.Values(os.Environ())), g.env) {
		if name, _, _ := strings.Cut(setting, "="); name == "GODEBUG" || name == "CC" ||
			strings.HasPrefix(name, "CGO_") {
			h.Strings(setting)
		}
	}
	return h.Sum()
}

func (g *graph) computeKey(p *pkg, settings cache.Key, store *cache.Cache) {
	h := cache.NewHash().Keys(settings).Strings(p.GoFiles...)
	h.Strings(p.ImportPath, p.language(), fmt.Sprint(p.err, p.own, p.library))
	for _, q := range p.imports {
		h.Keys(q.surface)
	}
	// Like the go command, this trusts that Go itself and downloaded modules,
	// whose folders are named for their versions, do not change.
	if _, downloaded := within(g.GOMODCACHE, p.Dir); p.own || !p.Standard && !downloaded {
		h.Strings(fmt.Sprint(p.readTexts()))
		for _, s := range p.sources {
			h.Bytes(s.text)
		}
		for _, name := range p.HFiles {
			text, _ := os.ReadFile(filepath.Join(p.Dir, name)) // cgo reports a header that it cannot read
			h.Strings(name).Bytes(text)
		}
		if len(p.CgoFiles) > 0 || slices.ContainsFunc(p.sources, namesOtherFiles) {
			h.Strings(p.names...)
		}
	} else {
		h.Strings(p.names...)
	}
	p.key = h.Sum()
	p.surface = p.key
	if p.own && p.sources != nil && len(p.CgoFiles) == 0 { // to cgo, comments are code
		p.surface = p.recallSurface(store)
	}
}

// recallSurface spares scanning a package that has not changed.
func (p *pkg) recallSurface(store *cache.Cache) cache.Key {
	key := cache.NewHash().Strings("surface").Keys(p.key).Sum()
	if data, ok := store.Get(key); ok && len(data) == len(key) {
		return cache.Key(data)
	}
	surface := p.hashDeclarations()
	store.Put(key, surface[:])
	return surface
}

// namesOtherFiles reports whether s may have a line directive. The names of such
// files could not be moved along with the package.
func namesOtherFiles(s source) bool {
	return bytes.Contains(s.text, []byte("//line ")) || bytes.Contains(s.text, []byte("/*line "))
}

// hashDeclarations hashes the declarations of p, and the surfaces of the imports
// that they mention.
func (p *pkg) hashDeclarations() cache.Key {
	h := cache.NewHash().Strings(p.ImportPath, p.Name)
	var text []byte
	sources, _ := p.read() // their texts are in hand
	for i := range sources {
		s := &sources[i]
		for _, d := range s.decls {
			text = d.appendTo(text[:0])
			h.Bytes(text)
			s.mentions(text, func(from *pkg, _ []byte) {
				if from != nil {
					h.Keys(from.surface)
				}
			})
		}
	}
	return h.Sum()
}
