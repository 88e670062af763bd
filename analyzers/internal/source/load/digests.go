package load

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An outcome is the digest of a package, or why it has none.
type outcome struct {
	digest *digest.Package
	err    error
}

// A digester finds the outcome of each of the user's packages.
type digester struct {
	*graph
	req      Request
	outcomes map[*pkg]*outcome
	digested int
}

// digestAll takes what it can from the cache and type-checks the rest: first
// without running cgo, and then with it where that might help.
func (g *graph) digestAll(ctx context.Context, req Request, own []*pkg) (map[*pkg]*outcome, error) {
	d := &digester{graph: g, req: req, outcomes: map[*pkg]*outcome{}}
	for _, p := range own {
		d.outcomes[p] = new(outcome)
	}
	pending := func(p *pkg) bool { return d.outcomes[p].digest == nil && p.obstacle() == nil }

	if err := (job{do: d.recall, done: d.count}).run(ctx, filter(own, pending)); err != nil {
		return nil, err
	}
	if err := d.extract(ctx, filter(own, func(p *pkg) bool { return pending(p) && !p.usesCgo() })); err != nil {
		return nil, err
	}
	if retry := filter(own, func(p *pkg) bool { return pending(p) && p.reachesCgo() }); len(retry) > 0 {
		g.runCgo(ctx, retry)
		if err := d.extract(ctx, filter(retry, pending)); err != nil {
			return nil, err
		}
	}
	return d.outcomes, nil
}

func (d *digester) recall(p *pkg) {
	if data, ok := d.req.Cache.Get(p.key); ok {
		d.outcomes[p].digest, _ = decode(data) // damage is a miss
	}
}

func (d *digester) extract(ctx context.Context, roots []*pkg) error {
	u, err := d.declare(ctx, roots)
	if err != nil {
		return err
	}
	// Largest first, so that the processors finish together.
	slices.SortStableFunc(roots, func(p, q *pkg) int { return cmp.Compare(q.size(), p.size()) })
	return job{
		do: func(p *pkg) {
			o := d.outcomes[p]
			data, err := u.digest(p, d.req.Extract)
			if err != nil {
				o.err = d.cause(p, err)
				return
			}
			d.req.Cache.Put(p.key, data)
			// Decoding gives just what the cache would, and packs it tight.
			o.digest, o.err = decode(data)
		},
		done: d.count,
	}.run(ctx, roots)
}

func (d *digester) count(p *pkg) {
	if d.outcomes[p].digest != nil && d.req.Progress != nil {
		d.digested++
		d.req.Progress(d.digested, len(d.outcomes))
	}
}

// cause words the failure of p as one line, naming files as the go command would.
func (d *digester) cause(p *pkg, err error) error {
	// What is absent further down is the likelier cause, and must be cured anyway.
	for _, q := range reach(p) {
		if q.missing() || q.usesCgo() && q.err != nil {
			return q.err
		}
	}
	return errors.New(oneLine(strings.TrimPrefix(err.Error(), d.dir+string(filepath.Separator))))
}

func decode(data []byte) (*digest.Package, error) {
	p := new(digest.Package)
	if err := p.UnmarshalBinary(data); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *pkg) size() int {
	n := 0
	for i := range p.sources {
		n += len(p.sources[i].text)
	}
	return n
}
