package value

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
)

// An HTTPRequest is what a call of an HTTP client sends in one frame. Each part
// lists the operands that may give it, wherever they are.
type HTTPRequest struct {
	tracer *Tracer
	frame  *Frame
	send   *ir.Edge

	method, url, base []operandAt
	bodies            []operandAt
	headers           []headerAt // those that a builder is given
}

// An operandAt is a value as it is when a call in some frame is made.
type operandAt struct {
	frame       *Frame
	value, call ir.Instr
}

// A headerAt is one header or, if it has no name, a map of them.
type headerAt struct {
	operandAt
	name ir.Instr
}

func (t *Tracer) traceAt(at operandAt, path *ir.Path, mode Mode) []Origin {
	return t.Trace(at.frame, at.value, path, at.call, mode)
}

// HTTPRequest returns what e sends in f, or nil if e does not have the role Send.
func (t *Tracer) HTTPRequest(f *Frame, e *ir.Edge) *HTTPRequest {
	role, ok := ir.Role[catalog.Send](e)
	if !ok {
		return nil
	}
	r := &HTTPRequest{tracer: t, frame: f, send: e}
	r.add(f, e, catalog.NewRequest{Method: role.Method, URL: role.URL, Body: role.Body})
	for _, o := range t.Trace(f, e.Operand(role.Request), nil, e.Site, 0) {
		if made, ok := ir.Role[catalog.NewRequest](o.Instr.Library()); ok {
			r.add(o.Context(), o.Instr.Library(), made)
		}
	}
	if role.Built {
		r.addParts(operandAt{f, e.Receiver(), e.Site}, map[ir.Instr]bool{})
	}
	return r
}

func (r *HTTPRequest) add(f *Frame, call *ir.Edge, role catalog.NewRequest) {
	to := func(list *[]operandAt, o catalog.Operand) {
		if v := call.Operand(o); v.Valid() {
			*list = append(*list, operandAt{f, v, call.Site})
		}
	}
	to(&r.method, role.Method)
	to(&r.url, role.URL)
	to(&r.bodies, role.Body)
}

// addParts adds what a builder, and the client that made it, were given. A part
// that is set on only some paths counts as set.
func (r *HTTPRequest) addParts(builder operandAt, seen map[ir.Instr]bool) {
	t := r.tracer
	for _, o := range t.traceAt(builder, nil, 0) {
		maker := o.Instr.Library()
		if maker == nil || seen[o.Instr] {
			continue
		}
		seen[o.Instr] = true
		for _, l := range append(t.calledOn(o, t.Program.External(ir.Is[catalog.RequestPart])), o.Location) {
			call := l.Instr.Library()
			role, _ := ir.Role[catalog.RequestPart](call)
			given := operandAt{l.Context(), call.Operand(role.Value), l.Instr}
			switch role.Part {
			case catalog.BaseURL:
				r.base = append(r.base, given)
			case catalog.Headers:
				r.headers = append(r.headers, headerAt{given, call.Operand(role.Key)})
			case catalog.Form:
				r.bodies = append(r.bodies, given)
			}
		}
		r.addParts(operandAt{o.Context(), maker.Receiver(), o.Instr}, seen)
	}
}

// Header returns the origins of a header. One is Empty if the request may lack it.
func (r *HTTPRequest) Header(name string, mode Mode) []Origin {
	t := r.tracer
	entry := t.Program.Path(ir.Selector{Kind: ir.ByFold, Name: name}, nil)
	if role, _ := ir.Role[catalog.Send](r.send); role.Request != 0 {
		path := t.Program.Join(t.FieldPath(role.Headers), entry)
		return t.Trace(r.frame, r.send.Operand(role.Request), path, r.send.Site, mode)
	}
	var found []Origin
	for _, h := range r.headers {
		isName := func(text Text) bool { return strings.EqualFold(text.With(catalog.Hole), name) }
		if !h.name.Valid() {
			entries := t.traceAt(h.operandAt, entry, mode)
			if slices.ContainsFunc(entries, isShown) { // the map of another call may have it instead
				found = append(found, r.set(h.call, entries)...)
			}
		} else if slices.ContainsFunc(t.Texts(h.frame, h.name, nil, h.call), isName) {
			found = append(found, r.set(h.call, t.traceAt(h.operandAt, nil, mode))...)
		}
	}
	if len(found) == 0 {
		return []Origin{r.Absent()}
	}
	return found
}

// Absent returns the origin of a part that the request does not have.
func (r *HTTPRequest) Absent() Origin {
	return Origin{Kind: Empty, Location: Location{Instr: r.send.Site, Frame: r.frame}}
}

// set returns origins as parts of the request, which the instruction by has put there.
func (r *HTTPRequest) set(by ir.Instr, origins []Origin) []Origin {
	origins = slices.Clone(origins)
	for i := range origins {
		o := &origins[i]
		o.Trail = o.Trail.then(&Trail{step: Step{Kind: Set, Instr: by}})
		// What a helper has made, and returned, is below the request's own path.
		for o.Frame.Parent != nil && !r.frame.Within(o.Frame) && o.Frame.root == r.frame.root {
			caller, called := o.Frame.Parent, o.Frame.Edge
			o.Location = o.Above(called)
			o.Frame = caller
		}
	}
	return origins
}

// Sent returns the origins of all that is in the request's address and body.
func (r *HTTPRequest) Sent(mode Mode) []Origin {
	var found []Origin
	for _, part := range slices.Concat(r.url, r.bodies) {
		found = append(found, r.set(part.call, r.tracer.traceAt(part, nil, mode))...)
	}
	return found
}

// unsent ends the search for a part of a request that is as new: it has no headers yet.
func (s *search) unsent(e *ir.Edge, g goal) bool {
	if !ir.Is[catalog.NewRequest](e) || g.path == nil && g.mode&Deep != 0 {
		return false
	}
	switch {
	case g.path == nil:
		s.emit(Made, e.Site, g)
	case g.path.Any(func(step ir.Selector) bool { return step.Kind == ir.ByFold }):
		s.emit(Empty, e.Site, g)
	default:
		return false
	}
	return true
}

// isKeyHeader reports whether a step picks the header that holds an idempotency key.
func isKeyHeader(step ir.Selector) bool {
	return step.Kind == ir.ByKey && strings.EqualFold(step.Name, catalog.KeyHeader)
}
