// Package audit lists where a program moves money, and what protects each place.
package audit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// An Audit lists the flows, and what they add up to at each Stripe call. Its
// JSON form is its fields.
type Audit struct {
	Flows    []Flow   `json:"flows"`
	Calls    []Row    `json:"calls"`
	Problems []string `json:"problems"` // why it is incomplete, if it is
}

// A Row gathers what all the paths to one call show.
type Row struct {
	Place
	Call     string    `json:"call"`
	Function string    `json:"function"`
	Payment  bool      `json:"payment"`
	Triggers []Trigger `json:"triggers"`
	Keys     []Key     `json:"keys"`
	Claim    Defence   `json:"claim"`
	Lock     Defence   `json:"lock"`
}

// A Place is a line of a file, whose path is relative.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// A Trigger is a scope around the call, or the start of a path that has none.
type Trigger struct {
	Kind string `json:"kind"` // that of the scope, or "call"
	Place
	Note string `json:"note"`
}

// A Key is one of the keys that the call may send.
type Key struct {
	Verdict     string  `json:"verdict"` // none, unstable, fragile, stable or unknown
	Formula     string  `json:"formula"`
	Ingredients []Named `json:"ingredients"` // those that are not stable
}

// A Defence is the claims, or the locks, that are held at the call.
type Defence struct {
	Paths  string  `json:"paths"` // on which one is held: all, some or none
	Guards []Named `json:"guards"`
}

// A Named is something at a place in the code.
type Named struct {
	Name string `json:"name"`
	Place
}

// New returns the audit of the calls that paths lead to, with places relative to dir.
func New(dir string, paths []*payment.Flow, problems []string) *Audit {
	paths = slices.Clone(paths)
	slices.SortStableFunc(paths, func(p, q *payment.Flow) int {
		return cmp.Or(p.Call.Position.Compare(q.Call.Position), cmp.Compare(p.Call.Name, q.Call.Name))
	})
	a := &Audit{Flows: []Flow{}, Calls: []Row{}, Problems: append([]string{}, problems...)}
	for _, f := range Worst(paths) {
		a.Flows = append(a.Flows, origin(dir).flow(f))
	}
	for len(paths) > 0 {
		call := paths[0].Call
		end := slices.IndexFunc(paths, func(p *payment.Flow) bool {
			return p.Call.Position != call.Position || p.Call.Name != call.Name
		})
		if end < 0 {
			end = len(paths)
		}
		a.Calls = append(a.Calls, origin(dir).row(paths[:end]))
		paths = paths[end:]
	}
	return a
}

// An origin is the folder that places are relative to.
type origin string

func (o origin) place(p finding.Position) Place {
	return Place{report.Relative(string(o), p.File), p.Line}
}

func (o origin) row(paths []*payment.Flow) Row {
	call := paths[0].Call
	row := Row{
		Place:    o.place(call.Position),
		Call:     call.Name,
		Function: call.Func,
		Claim:    o.defence(paths, func(p *payment.Flow) *payment.Guard { return p.Claim }),
		Lock:     o.defence(paths, func(p *payment.Flow) *payment.Guard { return p.Lock }),
	}
	var triggers distinct[Trigger]
	seen := map[string]bool{}
	for _, path := range paths {
		row.Payment = row.Payment || path.Call.Payment
		triggers.add(o.triggers(path)...)
		for _, key := range o.keys(path.Key) {
			if text := fmt.Sprint(key); !seen[text] {
				seen[text], row.Keys = true, append(row.Keys, key)
			}
		}
	}
	row.Triggers = append([]Trigger{}, triggers.list...)
	return row
}

func (o origin) triggers(path *payment.Flow) []Trigger {
	var all []Trigger
	for _, scope := range path.Scopes {
		all = append(all, Trigger{scope.Kind.String(), o.place(scope.Position), scope.Note})
	}
	if len(all) == 0 && len(path.Route) > 0 {
		all = append(all, Trigger{"call", o.place(path.Route[0].Position), path.Route[0].Note})
	}
	return all
}

// keys returns two keys if some ways to the call set one and others do not.
func (o origin) keys(k payment.Key) []Key {
	if k.Hidden {
		return []Key{{Verdict: "unknown", Ingredients: []Named{}}}
	}
	var all []Key
	if k.Missing != nil {
		all = append(all, Key{Verdict: "none", Ingredients: []Named{}})
		if k.Text == "" && len(k.Ingredients) == 0 {
			return all
		}
	}
	key := Key{Verdict: rule.KeyVerdict(k), Formula: k.Text}
	var parts distinct[Named]
	for _, in := range k.Ingredients {
		parts.add(Named{in.Name, o.place(in.Position)})
	}
	key.Ingredients = append([]Named{}, parts.list...)
	return append(all, key)
}

func (o origin) defence(paths []*payment.Flow, of func(*payment.Flow) *payment.Guard) Defence {
	d := Defence{Paths: "all"}
	var guards distinct[Named]
	for _, path := range paths {
		if guard := of(path); guard != nil {
			guards.add(Named{guard.Name, o.place(guard.Position)})
		} else {
			d.Paths = "some"
		}
	}
	if d.Guards = append([]Named{}, guards.list...); len(d.Guards) == 0 {
		d.Paths = "none"
	}
	return d
}

// A distinct is a list that takes each item once.
type distinct[T comparable] struct {
	list []T
	has  map[T]bool
}

func (d *distinct[T]) add(items ...T) {
	if d.has == nil {
		d.has = map[T]bool{}
	}
	for _, item := range items {
		if !d.has[item] {
			d.has[item], d.list = true, append(d.list, item)
		}
	}
}
