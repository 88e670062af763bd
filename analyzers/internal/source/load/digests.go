package load

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A digester gives packages their digests.
type digester struct {
	req         Request
	done, total int
	cgoFailed   bool
}

// digest takes what it can from the cache and type-checks the rest: first without
// running cgo, and then with it where that might help.
func (d *digester) digest(ctx context.Context, g *graph, packages []*pkg) error {
	recall := job{do: func(p *pkg) { d.recall(g, p) }, done: d.count}
	if err := recall.run(ctx, packages); err != nil {
		return err
	}
	waiting, err := d.extract(ctx, g, filter(packages, func(p *pkg) bool { return p.digest == nil }), true)
	if err != nil {
		return err
	}

	failures := map[*pkg]error{}
	var again []*pkg
	for _, p := range filter(packages, func(p *pkg) bool { return waiting[p] != nil }) {
		r := *waiting[p]
		slices.SortFunc(r.cgo, func(a, b *pkg) int { return cmp.Compare(a.ImportPath, b.ImportPath) })
		for _, q := range r.cgo {
			if _, tried := failures[q]; !tried { // one at a time, so that a failure stops no other
				failures[q] = g.runCgo(ctx, q)
			}
			r.fault = cmp.Or(r.fault, failures[q])
		}
		if r.fault == nil {
			again = append(again, p)
			continue
		}
		d.cgoFailed = true
		g.accept(p, entry{p.Dir, p.explain(r), r.data})
		d.count(p)
	}
	_, err = d.extract(ctx, g, again, false)
	for _, p := range packages {
		if err == nil { // after a cancellation, they may still be in use
			p.sources = nil
		}
	}
	return err
}

// extract type-checks roots. If mayWait is set, it returns the readings of those that
// cgo may improve, and gives them no digest yet.
func (d *digester) extract(ctx context.Context, g *graph, roots []*pkg, mayWait bool) (map[*pkg]*reading, error) {
	u, err := g.declare(ctx, roots, needs{})
	if err != nil {
		return nil, err
	}
	// Largest first, so that the processors finish together.
	slices.SortStableFunc(roots, func(p, q *pkg) int { return cmp.Compare(q.size(), p.size()) })
	var mu sync.Mutex
	waiting := map[*pkg]*reading{}
	err = job{
		do: func(p *pkg) {
			r := u.read(p, d.req.Extract)
			if mayWait && (p.own || p.library) && len(r.cgo) > 0 {
				mu.Lock()
				defer mu.Unlock()
				waiting[p] = &r
				return
			}
			e := entry{p.Dir, p.explain(r), r.data}
			d.req.Cache.Put(p.key, e.encode())
			g.accept(p, e) // decoding gives just what the cache would, and packs it tight
		},
		done: d.count,
	}.run(ctx, roots)
	if err != nil {
		return nil, err
	}
	return waiting, nil
}

func (d *digester) recall(g *graph, p *pkg) {
	data, _ := d.req.Cache.Get(p.key)
	if parts := bytes.SplitN(data, []byte{0}, 3); len(parts) == 3 {
		g.accept(p, entry{string(parts[0]), string(parts[1]), parts[2]})
	}
}

func (d *digester) count(p *pkg) {
	if p.digest != nil && d.req.Progress != nil {
		d.done++
		d.req.Progress(d.done, d.total)
	}
}

// An entry is what the cache keeps of a package.
type entry struct {
	dir   string // where the package was
	cause string // why some or all of it is not in the digest
	data  []byte
}

func (e entry) encode() []byte {
	return slices.Concat([]byte(e.dir+"\x00"+strings.ReplaceAll(e.cause, "\x00", " ")+"\x00"), e.data)
}

// accept gives p the digest in e, which may have been made from a copy of p in
// another folder.
func (g *graph) accept(p *pkg, e entry) {
	moved := map[string]string{}
	_, downloaded := within(g.GOMODCACHE, p.Dir)
	for _, name := range p.names {
		old := filepath.Join(e.dir, filepath.Base(name))
		if downloaded && !p.own {
			name = p.portableName(name)
		}
		moved[old] = name
	}
	unfork := g.forks.Renamer()
	d := new(digest.Package)
	if err := d.UnmarshalBinary(e.data); err == nil {
		d.Rename(func(s string) string { return cmp.Or(moved[s], unfork(s)) })
	} else {
		d = &digest.Package{Path: p.ImportPath, Main: p.Name == "main", Strings: []string{""}, Missing: true}
		for _, q := range p.imports {
			d.Imports = append(d.Imports, unfork(q.ImportPath))
		}
		slices.Sort(d.Imports)
		e.cause = cmp.Or(e.cause, err.Error())
	}
	d.Dependency = !p.own
	p.digest, p.cause = d, strings.ReplaceAll(e.cause, e.dir, p.Dir)
}

// portableName names a file of a downloaded module as go build -trimpath does, so
// that a report does not depend on where the module cache is.
func (p *pkg) portableName(file string) string {
	folder := strings.TrimPrefix(p.ImportPath, p.Module.Path)
	return p.Module.Path + "@" + p.Module.Version + folder + "/" + filepath.Base(file)
}

// explain words, as one line, why the reading of p is not whole. It is "" if it is.
func (p *pkg) explain(r reading) string {
	cause := cmp.Or(p.obstacle(), r.fault)
	if cause == nil && r.hole != nil {
		cause = r.hole
		// What is absent further down is the likelier cause, and must be cured anyway.
		if missing := filter(reach(p), (*pkg).missing); len(missing) > 0 {
			cause = missing[0].err
		}
	}
	if cause == nil {
		return ""
	}
	return oneLine(cause.Error())
}

func (p *pkg) size() int {
	n := 0
	for i := range p.sources {
		n += len(p.sources[i].text)
	}
	return n
}
