package value

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Job is what one call, in one context, gives a job library to run.
type Job struct {
	Enqueue *ir.Edge
	Once    bool // it gets one attempt
	Unique  bool // the library drops a second copy of it
	// Replicated says that each replica enqueues a copy. Package job finds that out.
	Replicated bool
	// Doubt is Widened if something unknown may keep the replicas apart, and otherwise zero.
	Doubt Mode

	tracer  *Tracer     // the one that its frames belong to
	args    []operandAt // the last parameters of its worker, or its one payload
	part    *ir.Path    // of such a value
	encoded bool        // the payload is bytes

	// Its worker is known by the call that hands it to the library, or by its function.
	runners []ir.Instr
	workers []*ir.Func
}

// Runs reports whether the job is given to a function: by the call runner, if that is valid.
func (j *Job) Runs(runner ir.Instr, fn *ir.Func) bool {
	return slices.Contains(j.runners, runner) || slices.Contains(j.workers, fn)
}

// HasWorker reports whether the job's worker is known.
func (j *Job) HasWorker() bool { return len(j.runners)+len(j.workers) > 0 }

// Leads reports whether the job's worker is one of some functions.
func (j *Job) Leads(to map[*ir.Func]bool) bool {
	return slices.ContainsFunc(j.workers, func(fn *ir.Func) bool { return to[fn] }) ||
		slices.ContainsFunc(j.runners, func(runner ir.Instr) bool {
			return slices.ContainsFunc(runner.Edges(), func(e *ir.Edge) bool { return to[e.Func] })
		})
}

// Enqueued returns the jobs that a call with the role Enqueue may store in f.
func (t *Tracer) Enqueued(f *Frame, e *ir.Edge) []*Job {
	role, _ := ir.Role[catalog.Enqueue](e)
	common := Job{
		Enqueue: e,
		Once:    t.Option(f, e, catalog.OneAttempt) == Always,
		Unique:  t.Option(f, e, catalog.UniqueJob) != Never,
		tracer:  t,
	}
	if role.Func != 0 {
		common.runners = []ir.Instr{e.Site}
		for _, arg := range e.From(role.Args) {
			common.args = append(common.args, operandAt{f, arg, e.Site})
		}
		return []*Job{&common}
	}
	var jobs []*Job
	given, part := operandAt{f, e.Operand(role.Job), e.Site}, t.FieldPath(role.Field)
	for _, o := range t.traceAt(given, part, Types) {
		job := common
		if made, ok := ir.Role[catalog.NewJob](o.Instr.Library()); ok {
			job.named(o, made)
		} else if kind := o.Instr.Symbol(); o.Kind == Concrete {
			job.args, job.part, job.workers = []operandAt{given}, part, t.workersOf(kind)
			job.applyDefaults(f, kind, role.Defaults)
		} else {
			continue
		}
		jobs = append(jobs, &job)
	}
	return jobs
}

// named finds the worker of a job that is made with the name of its kind:
//
//	asynq.NewTask("fee", payload)
//	mux.HandleFunc("fee", handle)
func (j *Job) named(o Origin, role catalog.NewJob) {
	t, made := j.tracer, o.Instr.Library()
	j.args, j.encoded = []operandAt{{o.Context(), made.Operand(role.Args), o.Instr}}, true
	kind, known := t.constant(o.Context(), made.Operand(role.Kind), o.Instr)
	family := func(in ir.Instr) string { return t.Program.Family(in.Func.Symbol.Package()) }
	longest := 0
	for _, e := range t.Program.External(ir.Is[catalog.Works]) {
		works, _ := ir.Role[catalog.Works](e)
		prefix, ok := t.constant(t.AnyCall(e.Site.Func), e.Operand(works.Kind), e.Site)
		related := family(e.Site) == family(o.Instr) // another service may use the same name
		if !known || !ok || !related || !strings.HasPrefix(kind, prefix) || len(prefix) < longest {
			continue
		}
		if len(prefix) > longest {
			j.runners, longest = nil, len(prefix)
		}
		j.runners = append(j.runners, e.Site)
	}
	if len(j.runners) == 0 {
		j.workers = j.decoders()
	}
}

// constant returns the one text that v is, if there is one.
func (t *Tracer) constant(f *Frame, v, at ir.Instr) (string, bool) {
	texts := t.Texts(f, v, nil, at)
	if len(texts) != 1 {
		return "", false
	}
	return texts[0].With(""), texts[0].With("") == texts[0].With("?")
}

// decoders returns the functions that decode a payload into the type which the job's
// is encoded from. They are taken for its workers if none is registered by name.
func (j *Job) decoders() []*ir.Func {
	var found []*ir.Func
	for _, record := range j.records() {
		sent := record.value.Unboxed().Type()
		for _, e := range j.tracer.Program.External(ir.Is[catalog.JobArgs]) {
			decodes := e.Site.Func.Any(func(in ir.Instr) bool {
				role, ok := ir.Role[catalog.Decode](in.Library())
				return ok && in.Library().Operand(role.Into).Unboxed().Type() == sent
			})
			if decodes && j.tracer.Program.Owns(sent) {
				found = append(found, e.Site.Func)
			}
		}
	}
	return found
}

// records returns what the job's payload is encoded from.
func (j *Job) records() []operandAt {
	var found []operandAt
	for _, o := range j.tracer.traceAt(j.args[0], nil, 0) {
		if encoder := o.Instr.Library(); encoder != nil {
			for _, input := range encoder.Inputs() {
				found = append(found, operandAt{o.Context(), input, o.Instr})
			}
		}
	}
	return found
}

// workersOf returns the functions that are given a job whose arguments have some type:
//
//	func (w *Worker) Work(ctx context.Context, job *river.Job[Fee]) error
func (t *Tracer) workersOf(kind digest.Symbol) []*ir.Func {
	if t.workers == nil {
		t.workers = map[digest.Symbol][]*ir.Func{}
		for _, fn := range t.Program.Funcs {
			for field := range fn.Each(digest.Field) {
				if _, ok := ir.RoleOf[catalog.JobArgs](t.Program, field.Symbol()); ok {
					t.workers[field.Type()] = append(t.workers[field.Type()], fn)
				}
			}
		}
	}
	found := slices.Clone(t.workers[kind])
	instance := "[" + kind.Package() + "." + kind.Name() + "]"
	for _, pkg := range t.Program.Packages {
		for _, named := range pkg.Types {
			for _, method := range named.Methods {
				if fn := t.Program.Func(method.Func); fn != nil &&
					strings.Contains(pkg.Strings[method.Signature], instance) {
					found = append(found, fn)
				}
			}
		}
	}
	return found
}

// applyDefaults adds the options that a method of the job's type returns, unless the
// call that enqueues it has a value of its own for them.
func (j *Job) applyDefaults(f *Frame, kind digest.Symbol, defaults catalog.Defaults) {
	t := j.tracer
	method := t.Program.Func(kind.Member(defaults.Method))
	if method == nil {
		return
	}
	for _, setting := range defaults.Settings {
		on := !method.Any(func(ret ir.Instr) bool {
			holds := func(c catalog.Condition) bool { return t.HoldsOf(t.AnyCall(method), ret.Arg(0), ret, c) }
			return ret.Op == digest.Return && !setting.On(holds)
		})
		own, _ := settingOf(j.Enqueue, setting.Name)
		overridden := slices.ContainsFunc(own.AnyOf, func(c catalog.Condition) bool {
			c.Match = catalog.Present
			return t.Holds(f, j.Enqueue, c)
		})
		j.Once = j.Once || on && !overridden && setting.Name == catalog.OneAttempt
		j.Unique = j.Unique || on && setting.Name == catalog.UniqueJob
	}
}
