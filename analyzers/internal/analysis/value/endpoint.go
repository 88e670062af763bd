package value

import (
	"net/http"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Endpoint returns the Stripe write that a call makes in f, if it makes one. Of
// several that a raw or plain request may be, it returns the surest to move money.
func (t *Tracer) Endpoint(f *Frame, e *ir.Edge) (found catalog.Write, ok bool) {
	if write, ok := ir.Role[catalog.Write](e); ok {
		return write, true
	}
	var methods []Text
	var paths []string
	if raw, isRaw := ir.Role[catalog.Raw](e); isRaw {
		methods = t.Texts(f, e.Operand(raw.Method), nil, e.Site)
		for _, path := range t.Texts(f, e.Operand(raw.Path), nil, e.Site) {
			if start, cut := path.beforeBound(); cut && catalog.NamesNoResource(start) {
				paths = append(paths, catalog.UnknownPath)
			} else {
				paths = append(paths, path.With(catalog.Hole))
			}
		}
	} else if request := t.HTTPRequest(f, e); request != nil {
		methods = request.methods()
		paths, _ = request.stripePaths()
	}
	for _, method := range methods {
		for _, path := range paths {
			write, writes := t.Program.Catalog.Endpoint(method.With(catalog.Hole), path)
			if writes && (!ok || write.Moves && write.Risk() >= found.Risk()) {
				found, ok = write, true
			}
		}
	}
	return found, ok
}

// Searched returns the kind of object that a plain request lists or searches for at Stripe.
func (t *Tracer) Searched(f *Frame, e *ir.Edge) (resource string, ok bool) {
	request := t.HTTPRequest(f, e)
	if request == nil || !request.mayUse(http.MethodGet) {
		return "", false
	}
	paths, _ := request.stripePaths()
	if len(paths) != 1 {
		return "", false
	}
	return catalog.Listed(paths[0])
}

// maySendToStripe reports whether, in some call of its function, a Send goes to Stripe with a verb.
func (t *Tracer) maySendToStripe(e *ir.Edge, verb string) bool {
	request := t.HTTPRequest(t.AnyCall(e.Site.Func), e)
	if !request.mayUse(verb) {
		return false
	}
	urls := request.urls()
	mayBeStripes := func(url Text) bool {
		return !url.Complete() && url.hidesHost() || url.Contains(catalog.Stripe().Host)
	}
	return slices.ContainsFunc(urls, mayBeStripes) || request.namesStripe(urls)
}

// hidesHost reports whether a bound has hidden how an address begins.
func (t Text) hidesHost() bool { return !t[:1].Complete() || strings.HasSuffix(t[0].Literal, "://") }

func (r *HTTPRequest) mayUse(verb string) bool {
	return slices.ContainsFunc(r.methods(), func(method Text) bool {
		return method.Contains(verb) || !method.Complete()
	})
}

func (r *HTTPRequest) methods() []Text {
	if role, _ := ir.Role[catalog.Send](r.send); role.Verb != "" {
		return []Text{{{Literal: role.Verb}}}
	}
	var texts []Text
	for _, method := range r.method {
		texts = append(texts, r.tracer.Spell(r.tracer.traceAt(method, nil, ByName))...)
	}
	return texts
}

// urls returns what the request's address may read.
func (r *HTTPRequest) urls() []Text {
	speller := &addressSpeller{Tracer: r.tracer}
	urls := speller.all(r.url)
	bases := speller.all(r.base)
	if len(bases) == 0 {
		return urls
	}
	var joined []Text
	for _, url := range urls {
		if url.Contains("://") {
			joined = append(joined, url)
			continue
		}
		for _, base := range bases {
			joined = append(joined, base.join(Text{{Literal: "/"}}).join(url))
		}
	}
	return joined
}

// stripePaths returns the paths at Stripe that the request may go to, and whether
// it spells Stripe's own host for one of them.
func (r *HTTPRequest) stripePaths() (paths []string, direct bool) {
	urls := r.urls()
	for _, url := range urls {
		path, certain, ok := r.tracer.Program.Catalog.Address(url.With(catalog.Hole))
		if ok && (certain || r.namesStripe([]Text{url})) {
			paths, direct = append(paths, path), direct || certain
		}
	}
	// An address that a bound has cut short before its resource may be a payment's.
	for _, url := range urls {
		if start, cut := url.beforeBound(); cut {
			path, certain, ok := r.tracer.Program.Catalog.Address(start + "/" + catalog.Hole)
			if ok && (certain || len(paths) > 0) && catalog.NamesNoResource(strings.TrimSuffix(path, catalog.Hole)) {
				return append(paths, catalog.UnknownPath), direct || certain
			}
		}
	}
	return paths, direct
}

// beforeBound returns what t reads up to the first part that a bound has hidden, if it has one.
func (t Text) beforeBound() (start string, cut bool) {
	i := slices.IndexFunc(t, func(piece Piece) bool { return !Text{piece}.Complete() })
	return t[:max(i, 0)].With(catalog.Hole), i >= 0
}

// Direct reports whether the request may go to Stripe's own host, and not to one
// that the configuration gives.
func (r *HTTPRequest) Direct() bool {
	_, direct := r.stripePaths()
	return direct
}

// namesStripe reports whether the code says that a host which it does not spell is
// Stripe's: by a header that only Stripe has, or by the name of the setting, field,
// type or function that the host comes from.
//
//	http.PostForm(os.Getenv("STRIPE_API_BASE")+"/v1/transfers", form)
func (r *HTTPRequest) namesStripe(urls []Text) bool {
	for _, url := range urls {
		if len(url) > 0 && url[0].Hole != nil && isOfStripe(url[0]) {
			return true
		}
	}
	sets := func(header string) bool { return slices.ContainsFunc(r.Header(header, Presence), isShown) }
	return slices.ContainsFunc(slices.Concat(r.url, r.base), func(at operandAt) bool {
		return catalog.NamesStripe(at.call.Func.Symbol)
	}) || sets(catalog.VersionHeader) || sets(catalog.AccountHeader)
}

func isShown(o Origin) bool { return !o.IsEmpty() && !o.Part.Any(ir.Selector.IsElement) }

func isOfStripe(host Piece) bool {
	o := host.Hole
	names := []digest.Symbol{o.Instr.Func.Symbol, o.Instr.Symbol(), digest.Symbol(o.Name())}
	for part := o.Part; part != nil; part = part.Rest {
		names = append(names, part.Owner.Member(part.Name))
	}
	for _, step := range o.Trail.Steps() {
		names = append(names, step.Instr.Func.Symbol)
	}
	if host.Operand.Valid() {
		names = append(names, host.Operand.Func.Symbol)
		for field := host.Operand.Holder(); field.Valid() && field.Op == digest.Field; field = field.Arg(0).Holder() {
			names = append(names, field.Symbol())
		}
	}
	return slices.ContainsFunc(names, catalog.NamesStripe)
}

// An addressSpeller spells a URL through the functions that parse, trim and join one.
type addressSpeller struct {
	*Tracer
	calls int
}

func (s *addressSpeller) all(operands []operandAt) []Text {
	var texts []Text
	for _, operand := range operands {
		origins := withoutZeros(s.traceAt(operand, nil, ByName))
		if len(origins) == 1 && origins[0].Instr.Op == digest.Alloc && origins[0].Instr.Type() == catalog.URLType {
			host, path := s.field(operand, catalog.URLHost), s.field(operand, catalog.URLPath)
			texts = append(texts, concat(concat(host, []Text{{{Literal: "/"}}}, origins[0]), path, origins[0])...)
			continue
		}
		for _, text := range s.Spell(origins) {
			texts = append(texts, s.filled(text)...)
		}
	}
	return texts
}

// field spells a part of a URL that is a struct literal.
func (s *addressSpeller) field(url operandAt, name string) []Text {
	var texts []Text
	for _, text := range s.Spell(s.traceAt(url, s.FieldPath(name), ByName)) {
		texts = append(texts, s.filled(text)...)
	}
	return texts
}

// filled returns a text with what such functions make in place of its holes.
func (s *addressSpeller) filled(text Text) []Text {
	texts := []Text{nil}
	for _, piece := range text {
		if piece.Hole == nil {
			texts = concat(texts, []Text{{piece}}, Origin{})
			continue
		}
		o, call := *piece.Hole, piece.Hole.Instr.Library()
		role, ok := ir.Role[catalog.Respell](call)
		if s.calls++; s.calls > MaxTextParts {
			return []Text{unknownText(o)}
		}
		if !ok {
			texts = concat(texts, []Text{{piece}}, o)
			continue
		}
		inputs := call.Inputs()
		if !role.Joins {
			inputs = inputs[:1]
		}
		for i, input := range inputs {
			if i > 0 {
				texts = concat(texts, []Text{{{Literal: "/"}}}, o)
			}
			texts = concat(texts, s.all([]operandAt{{o.Context(), input, o.Instr}}), o)
		}
	}
	return texts
}
