package value

import (
	"regexp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Form is the body of a plain request to Stripe, in the shapes that code gives it:
//
//	strings.NewReader(url.Values{"amount": {cents}}.Encode())
//	strings.NewReader(fmt.Sprintf("amount=%d", cents))
type Form struct {
	request *HTTPRequest
	maps    []operandAt
	texts   []formText
	hidden  []Origin // bodies that may hold any field
}

// A formText is a body that is put together as text.
type formText struct {
	Text
	whole Origin
}

// Form returns the request's body.
func (r *HTTPRequest) Form() *Form {
	form := &Form{request: r}
	seen := map[ir.Instr]bool{}
	for _, body := range r.bodies {
		form.add(body, seen)
	}
	return form
}

// RawForm returns the body that a raw call of stripe-go is given.
func (t *Tracer) RawForm(f *Frame, e *ir.Edge, body ir.Instr) *Form {
	return (&HTTPRequest{tracer: t, frame: f, send: e, bodies: []operandAt{{f, body, e.Site}}}).Form()
}

// add looks through the readers and encoders around a body.
func (form *Form) add(body operandAt, seen map[ir.Instr]bool) {
	t := form.request.tracer
	if body.value.Unboxed().Class == digest.Map {
		form.maps = append(form.maps, body)
		return
	}
	for _, o := range t.traceAt(body, nil, ByName) {
		call := o.Instr.Library()
		var inputs []ir.Instr
		if call != nil && o.Kind == Made && !ir.Is[catalog.Print](call) {
			inputs = call.Inputs()
		}
		switch {
		case o.IsEmpty() || seen[o.Instr]:
		case len(inputs) == 1:
			seen[o.Instr] = true
			form.add(operandAt{o.Context(), inputs[0], o.Instr}, seen)
		case o.Instr.Op == digest.Make && o.Instr.Class == digest.Map: // behind an interface
			form.maps = append(form.maps, body)
		case o.Instr.Class == digest.Text && !o.Opaque():
			for _, text := range t.Spell([]Origin{o}) {
				form.addText(formText{text, o})
			}
		default:
			form.hidden = append(form.hidden, o)
		}
	}
}

func (form *Form) addText(text formText) {
	form.texts = append(form.texts, text)
	for i, piece := range text.Text {
		startsField := i == 0 || strings.HasSuffix(text.Text[i-1].Literal, "&")
		if piece.Hole != nil && startsField {
			form.hidden = append(form.hidden, *piece.Hole)
		}
	}
}

// Field returns the origins of what the form sends for a field of stripe-go's params.
func (form *Form) Field(field string, mode Mode) []Origin {
	r, t := form.request, form.request.tracer
	name, _ := catalog.FormName(field)
	found := slices.Clone(form.hidden)
	// An entry is a list of texts, and the entries of a struct or list have longer names.
	element := t.Program.Path(ir.Selector{Kind: ir.ByAny}, nil)
	for _, m := range form.maps {
		entries := t.traceAt(m, t.Program.Path(ir.Selector{Kind: ir.ByKey, Name: name}, element), mode)
		nested := t.traceAt(m, t.Program.Path(ir.Selector{Kind: ir.ByWord, Name: name + "["}, element), mode)
		found = append(found, r.set(m.call,
			slices.Concat(entries, slices.DeleteFunc(slices.Clone(nested), Origin.IsEmpty)))...)
	}
	for _, text := range form.texts {
		found = append(found, r.set(r.send.Site, text.field(t, name, mode))...)
	}
	if len(found) == 0 && mode&Presence != 0 {
		return []Origin{r.Absent()}
	}
	return found
}

// Texts returns what a field may read.
func (form *Form) Texts(field string) []Text {
	name, _ := catalog.FormName(field)
	inMaps := *form
	inMaps.texts = nil
	texts := form.request.tracer.Spell(inMaps.Field(field, ByName))
	for _, text := range form.texts {
		if value, ok := text.value(name); ok {
			texts = append(texts, value)
		}
	}
	return texts
}

// value returns what follows "name=" or "name[...]=" in a text, up to the next field.
func (text formText) value(name string) (Text, bool) {
	start := regexp.MustCompile(`(^|&)` + regexp.QuoteMeta(name) + `(\[[^=&]*)?=([^&]*)(&?)`)
	for i, piece := range text.Text {
		match := start.FindStringSubmatch(piece.Literal)
		if match == nil {
			continue
		}
		value := Text(nil).join(Text{{Literal: match[3]}})
		for rest := text.Text[i+1:]; match[4] == "" && len(rest) > 0; rest = rest[1:] {
			next := rest[0]
			var ends bool
			next.Literal, _, ends = strings.Cut(next.Literal, "&")
			if value = value.join(Text{next}); ends {
				break
			}
		}
		return value, true
	}
	return nil, false
}

func (text formText) field(t *Tracer, name string, mode Mode) []Origin {
	value, ok := text.value(name)
	if !ok {
		return nil
	}
	var found []Origin
	for _, piece := range value {
		switch o := piece.Hole; {
		case o == nil && mode&Volatile == 0:
			constant := text.whole
			constant.Kind = Literal
			found = append(found, constant)
		case o == nil:
		case o.Kind == Made && mode&Deep != 0:
			found = append(found, t.Trace(o.Context(), o.Instr, nil, o.Instr, mode)...)
		case mode&Volatile == 0 || o.mayVary():
			found = append(found, *o)
		}
	}
	return found
}
