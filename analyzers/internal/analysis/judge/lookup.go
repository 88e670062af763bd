package judge

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A column that its row is looked up by holds the value that was asked for:
//
//	SELECT id, total FROM orders WHERE id = $1
//
// So a key is the same whether it is made from order.ID or from the request's ID.
// This is worked out for each path and not for its context, or every caller that
// has the ID from somewhere else would need a context of its own.

// lookups returns, for each such column in the key, all the names of its value.
func (j *verdict) lookups() []payment.Source {
	s := sketcher{j.values}
	var all []payment.Source
	for _, o := range j.request.key.origins {
		if o.Column == nil || o.Instr.Library() == nil {
			continue
		}
		at := o.Location
		if at.Frame = j.frameOf(o.Frame); at.Frame == nil {
			continue
		}
		own := s.source(o)
		names := own
		for _, asked := range j.askedFor(at, o.Column, value.ByName) {
			if parts := s.parts(asked); len(parts) == 1 && !reshapes(asked) {
				names = append(slices.Clip(names), s.source(parts[0])...)
			}
		}
		if len(names) > len(own) {
			all = append(all, names)
		}
	}
	return all
}

// frameOf returns the path's frame for the function of f, which may be of another path, or nil.
func (j *verdict) frameOf(f *value.Frame) *value.Frame {
	own := j.path.Frame
	for own != nil && (f == nil || own.Func != f.Func) {
		own = own.Parent
	}
	return own
}

// askedFor returns what the statement at l requires a column to equal.
func (j *verdict) askedFor(l value.Location, column *value.Column, mode value.Mode) []value.Origin {
	var all []value.Origin
	queries, _ := j.values.Queries(l.Context(), l.Instr.Library())
	for _, q := range queries {
		for _, test := range q.Tests {
			ofTable := test.Table == "" || test.Table == column.Table
			equals := test.Operator == "=" && !test.Optional && len(test.Values) == 1
			if ofTable && test.Column == column.Name && equals {
				if bound := j.values.Bound(q, test.Values[0]); bound.Valid() {
					all = append(all, j.values.Origins(bound, mode)...)
				}
			}
		}
	}
	return all
}
