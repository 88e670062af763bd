package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A job's ID and arguments are the same on each of its attempts. But if every replica
// enqueues a copy of the job, each copy has its own ID, and its own value of whatever is
// unstable where it is enqueued. For such a job a search goes on from the worker to there.

// fromJob adds what differs between the copies of a job to a field or call that gives
// the worker its ID or its arguments.
func (s *search) fromJob(in ir.Instr, g goal) {
	if g.mode&Deep == 0 || !s.tracer.hasReplicatedJobs() {
		return
	}
	_, isID := ir.RoleOf[catalog.JobID](s.program, in.Symbol())
	_, isArgs := ir.RoleOf[catalog.JobArgs](s.program, in.Symbol())
	if !isID && !isArgs {
		return
	}
	for _, job := range s.tracer.copiedJobs(s.frame, in, map[ir.Instr]bool{}) {
		if isID {
			s.ingredient(payment.Process, in, g.with(job.Doubt).after(Step{Kind: Enqueued, Instr: job.Enqueue.Site}))
		} else {
			s.share(shared{kind: enqueued, job: job, want: g.want}, g.trail)
		}
	}
}

// decodedFromJob is fromJob for a part of what a call decodes from a job's payload, so
// that the payload's other fields do not count. It reports whether the call is one.
func (s *search) decodedFromJob(e *ir.Edge, into ir.Instr, g goal) (decodes bool) {
	if g.mode&Deep == 0 || g.path == nil || !s.tracer.hasReplicatedJobs() {
		return false
	}
	for _, input := range e.Inputs() {
		if input == into {
			continue
		}
		for _, o := range s.tracer.Trace(s.frame, input, nil, e.Site, 0) {
			if !ir.Is[catalog.JobArgs](o.Instr.Library()) {
				continue
			}
			decodes = true
			for _, job := range s.tracer.copiedJobs(o.Context(), o.Instr, map[ir.Instr]bool{}) {
				s.share(shared{kind: enqueued, job: job, want: g.want}, g.trail)
			}
		}
	}
	return decodes
}

func (t *Tracer) hasReplicatedJobs() bool {
	return slices.ContainsFunc(t.Jobs, func(job *Job) bool { return job.Replicated })
}

// copiedJobs returns the replicated jobs that a field or a library call may tell of. It
// follows the job, or the context, back to the call by which a library gave it.
func (t *Tracer) copiedJobs(f *Frame, in ir.Instr, seen map[ir.Instr]bool) []*Job {
	if seen[in] || len(in.Args) == 0 {
		return nil
	}
	seen[in] = true
	from := in.Arg(0)
	if in.Op == digest.Field {
		from, _ = in.Source()
	}
	var found []*Job
	for _, o := range t.Trace(f, from, nil, in, 0) {
		for _, job := range t.Jobs {
			if job.Replicated && job.gives(o) {
				found = append(found, job)
			}
		}
		// An activity belongs to the workflow that runs it.
		role, runs := ir.Role[catalog.Callback](o.Instr.Library())
		if o.Instr.Library() != nil && (!runs || role.Scope == payment.Consumer && !role.Detached) {
			found = append(found, t.copiedJobs(o.Context(), o.Instr, seen)...)
		}
	}
	return found
}

// gives reports whether o is something that the job's worker is given.
func (j *Job) gives(o Origin) bool {
	if o.Instr.Op == digest.Param {
		return j.Runs(ir.Instr{}, o.Instr.Func)
	}
	return slices.ContainsFunc(o.Instr.Edges(), func(e *ir.Edge) bool {
		return e.Kind == ir.Callback && j.Runs(e.Site, e.Func)
	})
}

// enqueued adds what is unstable in an argument of a replicated job, or of each such
// job that one call starts.
func (r *reacher) enqueued(q shared, trail *Trail) {
	if q.mode&Deep == 0 {
		return
	}
	if q.job != nil {
		r.jobArgument(q.job, 0, q.want, trail)
		return
	}
	for _, job := range r.tracer.Jobs {
		if job.Replicated && job.Enqueue == q.start.Runner {
			r.jobArgument(job, q.param-(q.start.Func.Params()-len(job.args)), q.want, trail)
		}
	}
}

func (r *reacher) jobArgument(job *Job, i int, w want, trail *Trail) {
	if i < 0 || i >= len(job.args) {
		return
	}
	w.mode |= job.Doubt
	args := job.args[i : i+1]
	if job.encoded && w.path != nil {
		args = job.records()
	}
	trail = trail.after(Step{Kind: Enqueued, Instr: job.Enqueue.Site})
	w.path, w.mode = r.tracer.Program.Join(job.part, w.path), w.mode&^Presence|Derived
	for _, arg := range args {
		for _, o := range job.tracer.trace(arg.frame, query{value: arg.value.Ref, at: arg.call.Ref, want: w}) {
			if o.Unstable() || o.Kind == Unknown {
				o.Location = Location{Instr: o.Instr, Frame: r.tracer.AnyCall(o.Instr.Func)}
				r.found.addAll([]Origin{o}, trail)
			}
		}
	}
}

// Inspect asks the job's context all that a worker may come to ask of its arguments.
func (j *Job) Inspect() {
	for _, arg := range j.args {
		j.tracer.traceAt(arg, j.part, Deep|Volatile)
	}
}
