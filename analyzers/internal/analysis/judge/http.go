package judge

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
)

// A plain HTTP request to Stripe is judged as the call of stripe-go that would send
// the same: its form stands for the fields of the params, and its headers for the
// key and the account.

// readPlain makes r the request that a Send makes.
func (r *request) readPlain(role catalog.Send) {
	r.plain = r.values.HTTPRequest(r.frame, r.edge)
	r.form = r.plain.Form()
	if r.params = r.edge.Operand(role.Request); !r.params.Valid() {
		r.params = r.edge.Operand(role.URL)
	}
}

// tracePlain is trace for all of a plain request, or for what stands for a field of Params.
func (r *request) tracePlain(mode value.Mode, fields ...string) []value.Origin {
	switch {
	case len(fields) == 0:
		return r.plain.Sent(mode)
	case fields[1] == catalog.AccountField:
		return r.plain.Header(catalog.AccountHeader, mode)
	}
	return nil
}

// plainKey returns the key in a plain request's header.
func (r *request) plainKey() carrier {
	// A library that is shown the request, to log or trace it, adds no key.
	origins := slices.DeleteFunc(slices.Clone(r.plain.Header(catalog.KeyHeader, value.Deep|value.Presence)),
		func(o value.Origin) bool { return o.Kind == value.Outside && !o.Took(value.Set) })
	if key := (carrier{origins: origins}); key.written() || slices.ContainsFunc(origins, value.Origin.Doubtful) {
		return key
	}
	return carrier{origins: append(slices.DeleteFunc(origins, isNotEmpty), r.plain.Absent())}
}

func isNotEmpty(o value.Origin) bool { return !o.IsEmpty() }

// fieldTexts returns what a field of the params may read.
func (r *request) fieldTexts(name string) []value.Text {
	if r.form != nil {
		return r.form.Texts(name)
	}
	return r.values.Texts(r.frame, r.params, r.values.Program.Fields(nil, name), r.edge.Site)
}

// mayBeTrue reports whether a flag of the params may be sent as true.
func (r *request) mayBeTrue(name string) bool {
	if r.form == nil || name == "" {
		return r.sets(name)
	}
	_, only := catalog.FormName(name)
	return slices.ContainsFunc(r.fieldTexts(name), func(text value.Text) bool {
		sent := text.With(catalog.Hole)
		return sent != text.With("") || sent == "true" || only != "" && sent == only
	})
}

// isRaw reports whether it takes its operands to tell which write e is.
func isRaw(e *ir.Edge) bool { return !ir.Is[catalog.Write](e) }
