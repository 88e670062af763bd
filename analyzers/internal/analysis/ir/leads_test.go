package ir_test

import (
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sourcetest"
)

func TestPlumbingLeadsOnlyItsPayingCallers(t *testing.T) {
	p := build(t, `
		func pay() { charge.New(nil) }
		func greet() {}
		func run(work func()) { work() }
		func twice(work func()) { run(work); run(func() { work() }) }
		func Bills() { twice(pay) }
		func Greets() { twice(greet) }
		func Loops(n int) { if n > 0 { Loops(n - 1) }; pay() }`)
	writes := p.External(ir.IsWrite)
	leads, coarse := ir.LeadingTo(writes), ir.Reaching(writes)
	type how struct{ itself, ever, coarse bool }
	for name, want := range map[digest.Symbol]how{
		"pay":    {true, true, true},
		"greet":  {},
		"twice":  {false, true, true},
		"Bills":  {true, true, true},
		"Greets": {false, false, true},
		"Loops":  {true, true, true},
	} {
		fn := p.Func(sourcetest.Module + ":" + name)
		if got := (how{leads.Itself(fn), leads.Ever(fn), coarse[fn]}); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
