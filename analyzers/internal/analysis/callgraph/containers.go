package callgraph

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A container is an injection container, or a module or scope within one. What it
// provides under each key is a package-level variable, and so is what its
// decorators make of that.
type container struct {
	parent *container
	made   ir.Instr // none for the container of what is not seen to be in any
	shares bool     // what it is given to provide, its parent provides
	name   digest.Symbol

	provided  []key // in the order of the code
	decorated map[key]bool
}

// A key is what a container looks a value up by.
type key struct {
	typ         digest.Symbol
	name, group string
	list        bool
}

func (c *container) variable(k key) digest.Symbol {
	return c.name + digest.Symbol(undotted(fmt.Sprint(k)))
}

// provider returns the container that provides what c is given.
func (c *container) provider() *container {
	for c.shares {
		c = c.parent
	}
	return c
}

// lookup returns the variable that holds a key for the functions of c, and whether
// anything writes it. A decorator of c itself is given the key undecorated.
func (c *container) lookup(k key, undecorated bool) (digest.Symbol, bool) {
	switch {
	case c.decorated[k] && !undecorated:
		return c.variable(k) + "'", true
	case slices.Contains(c.provided, k):
		return c.variable(k), true
	case c.parent == nil:
		return c.variable(k), false
	}
	return c.parent.lookup(k, false)
}

// An injector writes the code that a program's injection containers stand for.
type injector struct {
	w        *builder
	made     map[ir.Alias]*container
	loose    map[string]*container     // for each family of packages, what is not seen to be in any
	runs     map[*ir.Func][]*container // those that run each function
	reached  map[ir.Instr]bool         // the options that are in some container
	bindings []binding
	count    int
}

// addContainers makes a function for each binding in each container, such as
//
//	fx.Provide(NewService)    // service = NewService(store, gateway′)
//	fx.Decorate(WithLog)      // gateway′ = WithLog(gateway)
//
// A constructor is taken to run whether or not anything needs its result.
func addContainers(w *builder) {
	in := &injector{
		w:       w,
		made:    map[ir.Alias]*container{},
		loose:   map[string]*container{},
		runs:    map[*ir.Func][]*container{},
		reached: map[ir.Instr]bool{},
	}
	in.collect()
	for _, b := range in.bindings {
		in.declare(b)
	}
	for _, b := range in.bindings {
		in.write(b)
	}
	for _, e := range w.External(ir.Is[catalog.Resolve]) {
		in.resolve(e)
	}
}

// collect finds the bindings of each container: from the call that makes it down
// through its options, and then from each call that is given a container.
func (in *injector) collect() {
	modules := in.w.External(ir.Is[catalog.Module])
	inner := map[ir.Instr]bool{}
	for _, e := range modules {
		role, _ := ir.Role[catalog.Module](e)
		for _, option := range optionsOf(ir.Alias{Value: e.Site}, role) {
			inner[option.Value] = true
		}
		if role.Kind == catalog.Application {
			for _, call := range callsOf(e.Site.Func) {
				in.container(ir.Alias{Value: e.Site, Call: chainOf(call)})
			}
		}
	}
	for _, e := range modules {
		if role, _ := ir.Role[catalog.Module](e); role.Kind != catalog.Application && !inner[e.Site] &&
			!e.Receiver().Valid() {
			in.add(source{Alias: ir.Alias{Value: e.Site}}, in.looseAt(e.Site), nil)
		}
	}
	for _, e := range in.w.External(ir.Is[catalog.Container]) {
		role, _ := ir.Role[catalog.Container](e)
		if role.In == 0 {
			if !in.reached[e.Site] {
				in.bind(source{Alias: ir.Alias{Value: e.Site}}, in.looseAt(e.Site))
			}
			continue
		}
		for _, w := range viewsOf(e.Site, e.From(role.From)) {
			for _, c := range in.containersOf(w.of(e.Operand(role.In)), e.Site) {
				in.bind(source{w.of(e.Site), gatesAbove(use{call: e, view: w}.site())}, c)
			}
		}
	}
}

func optionsOf(module ir.Alias, role catalog.Module) []source {
	var options []source
	for _, arg := range beside(module, module.Value.Library().From(role.From)...) {
		options = append(options, sources(arg, stepBack)...)
	}
	return options
}

// add puts an option in a container. outer holds the modules around it, so that a cycle ends.
func (in *injector) add(option source, c *container, outer []ir.Instr) {
	call := option.Value.Library()
	in.reached[option.Value] = true
	role, isModule := ir.Role[catalog.Module](call)
	switch {
	case isModule && !slices.Contains(outer, option.Value):
		if role.Kind == catalog.Scoped {
			c = in.child(c, option.Value)
			c.shares = true
		}
		for _, part := range optionsOf(option.Alias, role) {
			part.gates = slices.Concat(option.gates, part.gates)
			in.add(part, c, append(slices.Clip(outer), option.Value))
		}
	case ir.Is[catalog.Container](call):
		in.bind(option, c)
	case option.Value.Op == digest.Closure: // a function that is given the container
		if fn := in.w.Func(option.Value.Symbol()); fn != nil {
			in.runs[fn] = append(in.runs[fn], c)
		}
	}
}

func (in *injector) child(parent *container, made ir.Instr) *container {
	in.count++
	name := digest.NewSymbol(in.w.Family(made.Func.Symbol.Package()), "", "injected"+strconv.Itoa(in.count))
	return &container{parent: parent, made: made, name: name, decorated: map[key]bool{}}
}

// looseAt returns the container for what is not seen to be in any. The others fall
// back on it, which errs towards too many targets.
func (in *injector) looseAt(site ir.Instr) *container {
	family := in.w.Family(site.Func.Symbol.Package())
	if in.loose[family] == nil {
		in.loose[family] = in.child(nil, site)
		in.loose[family].made = ir.Instr{}
	}
	return in.loose[family]
}

// container returns the container that a call makes, with its options in it.
func (in *injector) container(made ir.Alias) *container {
	if c := in.made[made]; c != nil {
		return c
	}
	call := made.Value.Library()
	c := in.child(in.looseAt(made.Value), made.Value)
	if receiver := call.Receiver(); receiver.Valid() {
		in.made[made] = c.parent // so that a cycle ends
		c.parent = in.containersOf(beside(made, receiver)[0], made.Value)[0]
	}
	in.made[made] = c
	role, _ := ir.Role[catalog.Module](call)
	for _, option := range optionsOf(made, role) {
		in.add(option, c, nil)
	}
	return c
}

// containersOf returns the containers that v may be, at least one.
func (in *injector) containersOf(v ir.Alias, site ir.Instr) []*container {
	var found []*container
	for _, object := range objectsOf(v) {
		more := in.runs[object.Value.Func]
		if ir.Is[catalog.Module](object.Value.Library()) {
			more = []*container{in.container(object)}
		} else if object.Value.Op != digest.Param {
			continue
		}
		for _, c := range more {
			if !slices.Contains(found, c) {
				found = append(found, c)
			}
		}
	}
	if len(found) == 0 {
		return []*container{in.looseAt(site)}
	}
	return found
}
