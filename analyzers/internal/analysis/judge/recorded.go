package judge

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// rerecorded is instability for a value that a workflow engine keeps in its history.
// A replay gets the same value back, and only a retry in the workflow's own code
// makes another.
func (j *verdict) rerecorded(o value.Origin) (payment.IngredientKind, func(flow.Scope) bool) {
	remakes := func(s flow.Scope) bool {
		return s.Kind == payment.Retry && s.Contains(o.Location) && (!o.PerStep() || j.startsStep(s))
	}
	if o.Kind != value.Ingredient || !slices.ContainsFunc(j.path.Scopes, remakes) {
		return payment.Business, nil
	}
	return o.Ingredient, remakes
}

// startsStep reports whether the path has a library run a step of a workflow within a retry.
func (j *verdict) startsStep(retry flow.Scope) bool {
	return slices.ContainsFunc(j.path.Frames(retry.Frame)[1:], func(f *value.Frame) bool {
		role, _ := ir.Role[catalog.Callback](f.Edge.Runner)
		return role.Scope == payment.Consumer
	})
}
