// Package audit lists where a program moves money, and what protects each place.
package audit

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// An Audit has a row for each Stripe call. Its JSON form is its fields.
type Audit struct {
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
		return cmp.Or(cmp.Compare(p.Call.File, q.Call.File), cmp.Compare(p.Call.Line, q.Call.Line),
			cmp.Compare(p.Call.Column, q.Call.Column), cmp.Compare(p.Call.Name, q.Call.Name))
	})
	a := &Audit{Calls: []Row{}, Problems: append([]string{}, problems...)}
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
		Triggers: []Trigger{},
		Claim:    o.defence(paths, func(p *payment.Flow) *payment.Guard { return p.Claim }),
		Lock:     o.defence(paths, func(p *payment.Flow) *payment.Guard { return p.Lock }),
	}
	for _, path := range paths {
		row.Payment = row.Payment || path.Call.Payment
		row.Triggers = appendNew(row.Triggers, o.triggers(path)...)
		for _, key := range o.keys(path.Key) {
			if !slices.ContainsFunc(row.Keys, key.equal) {
				row.Keys = append(row.Keys, key)
			}
		}
	}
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
	key := Key{Verdict: "stable", Formula: k.Text, Ingredients: []Named{}}
	for _, in := range k.Ingredients {
		key.Ingredients = appendNew(key.Ingredients, Named{in.Name, o.place(in.Position)})
		if in.Kind.Unstable() {
			key.Verdict = "unstable"
		} else if key.Verdict == "stable" {
			key.Verdict = "fragile"
		}
	}
	return append(all, key)
}

func (k Key) equal(other Key) bool {
	return k.Verdict == other.Verdict && k.Formula == other.Formula && slices.Equal(k.Ingredients, other.Ingredients)
}

func (o origin) defence(paths []*payment.Flow, of func(*payment.Flow) *payment.Guard) Defence {
	d := Defence{Paths: "all", Guards: []Named{}}
	for _, path := range paths {
		if guard := of(path); guard != nil {
			d.Guards = appendNew(d.Guards, Named{guard.Name, o.place(guard.Position)})
		} else {
			d.Paths = "some"
		}
	}
	if len(d.Guards) == 0 {
		d.Paths = "none"
	}
	return d
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
