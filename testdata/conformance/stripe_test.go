package conformance

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"net/http"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A request is what the body of a stripe-go method shows that it sends.
type request struct {
	verb  string
	paths []string
}

func (s *shelf) noteRequests(files []*ast.File, info *types.Info) {
	for _, file := range files {
		for _, decl := range file.Decls {
			f, ok := decl.(*ast.FuncDecl)
			if !ok || f.Body == nil || info.Defs[f.Name] == nil {
				continue
			}
			var r request
			for node := range ast.Preorder(f.Body) {
				switch n := node.(type) {
				case *ast.SelectorExpr:
					if verb, ok := strings.CutPrefix(n.Sel.Name, "Method"); ok && types.ExprString(n.X) == "http" {
						r.verb = strings.ToUpper(verb)
					}
				case *ast.BasicLit:
					if n.Kind == token.STRING && strings.HasPrefix(n.Value, `"/`) {
						r.paths = append(r.paths, strings.Trim(n.Value, `"`))
					}
				}
			}
			s.requests[info.Defs[f.Name]] = r
		}
	}
}

// A call is a function or method of stripe-go that sends a request.
type call struct {
	request
	symbol digest.Symbol
	fn     *types.Func
}

// stripeCalls returns each exported function and method that names a verb, in
// every version, and the package functions that forward to one.
func (s *shelf) stripeCalls(t *testing.T) []call {
	t.Helper()
	var calls []call
	for _, path := range slices.Sorted(maps.Keys(s.files)) {
		if !catalog.IsStripe(path) || len(s.files[path]) == 0 {
			continue
		}
		pkg, err := s.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, owner := range pkg.Scope().Names() {
			typeName, ok := s.declaration(digest.NewSymbol(path, "", owner)).(*types.TypeName)
			// OAuth is no part of the API, and takes no idempotency key.
			if !ok || owner != "Client" && !strings.HasSuffix(owner, "Service") || pkg.Name() == "oauth" || owner == "oauthService" {
				continue
			}
			for method := range typeName.Type().(*types.Named).Methods() {
				r := s.requests[method]
				if r.verb == "" || !method.Exported() || method.Name() == "RawRequest" {
					continue
				}
				calls = append(calls, call{r, digest.NewSymbol(path, owner, method.Name()), method})
				if fn, ok := pkg.Scope().Lookup(method.Name()).(*types.Func); ok && owner == "Client" {
					calls = append(calls, call{r, digest.NewSymbol(path, "", fn.Name()), fn})
				}
			}
		}
	}
	if len(calls) == 0 {
		t.Fatal("found no call in stripe-go")
	}
	return calls
}

// TestStripeVerbs holds the catalog, which goes by names, against the bodies.
func TestStripeVerbs(t *testing.T) {
	c := catalog.New()
	calls := libraries(t).stripeCalls(t)
	for _, call := range calls {
		_, writes := c.Write(call.symbol)
		_, reads := catalog.Find[catalog.Lookup](c, call.symbol)
		wantRead := call.verb == http.MethodGet || call.fn.Name() == "CreatePreview"
		wantWrite := call.verb == http.MethodPost && !wantRead
		if writes != wantWrite || reads != wantRead {
			t.Errorf("%s sends a %s, but write is %t and read is %t", call.symbol, call.verb, writes, reads)
		}
	}
	t.Logf("checked %d calls", len(calls))
}

// TestStripeClasses fails on a write that nobody has decided about.
func TestStripeClasses(t *testing.T) {
	c := catalog.New()
	harmless := readHarmless(t)
	unused := maps.Clone(harmless)
	for _, p := range catalog.Payments() {
		unused[p.Write.Resource+" "+p.Write.Action] = true
	}
	reported := map[string]bool{}
	for _, call := range libraries(t).stripeCalls(t) {
		w, ok := c.Write(call.symbol)
		key := w.Resource + " " + w.Action
		delete(unused, key)
		if !ok || reported[key] {
			continue
		}
		switch testMode := strings.HasPrefix(w.Resource, "testhelpers"); {
		case w.Moves && (harmless[key] || testMode):
			t.Errorf("%s is both a payment and harmless", key)
		case !w.Moves && !harmless[key] && !testMode:
			t.Errorf("%s (%s) has no class: add it to catalog.Payments or to harmless.txt", key, call.symbol)
		}
		reported[key] = true
	}
	for key := range unused {
		t.Errorf("%s is a write in no version of stripe-go", key)
	}
}

// readHarmless returns the set of "resource action" that harmless.txt lists.
func readHarmless(t *testing.T) map[string]bool {
	t.Helper()
	data, err := os.ReadFile("harmless.txt")
	if err != nil {
		t.Fatal(err)
	}
	set := map[string]bool{}
	for line := range strings.Lines(string(data)) {
		if words := strings.Fields(line); len(words) > 0 && words[0] != "#" {
			for _, action := range words[1:] {
				set[words[0]+" "+action] = true
			}
		}
	}
	return set
}

// TestStripeWrites checks what the engine takes from a Write.
func TestStripeWrites(t *testing.T) {
	s, c := libraries(t), catalog.New()
	actions := map[string]bool{}
	fields := map[string]bool{} // whether any version has the field; old ones lack some
	for _, call := range s.stripeCalls(t) {
		w, ok := c.Write(call.symbol)
		if !ok {
			continue
		}
		actions[w.Resource+" "+w.Action] = true
		params := (&use{sig: call.fn.Signature()}).operand(catalog.Last)
		if params == nil || member(params, "SetIdempotencyKey") == nil {
			t.Errorf("%s: its last argument, %v, takes no key", call.symbol, params)
			continue
		}
		named := slices.Concat(w.Caveat.Fields, w.OneUse.Fields,
			[]string{w.PartOf, w.IfTrue, w.IfSet, w.OrTrue, w.IfFalse, w.Unless.Field, w.Unless.With})
		keyField := w.KeyField
		if w.KeyList != "" {
			keyField = w.KeyList + ".*." + keyField
		}
		for _, field := range append(named, keyField) {
			if key := w.Resource + " " + w.Action + ": field " + field; field != "" {
				fields[key] = fields[key] || fieldAt(params, field) != types.Typ[types.Invalid]
			}
		}
		for _, field := range named {
			if name, _ := catalog.FormName(field); !slices.Contains([]string{name, "", "-", "*"}, formTag(params, field)) {
				t.Errorf("%s sends %s as %s, not as %s", call.symbol, field, formTag(params, field), name)
			}
		}
		if service, _, _ := strings.Cut(w.Name, "."); strings.HasSuffix(string(call.symbol.Owner()), "Service") {
			field := s.declaration(digest.NewSymbol(call.symbol.Package(), "Client", service))
			if field == nil || !types.Identical(pointee(field.Type()), pointee(call.fn.Signature().Recv().Type())) {
				t.Errorf("%s is called %s, but stripe.Client does not hold it there", call.symbol, w.Name)
			}
		}
		for _, path := range call.paths {
			raw, ok := c.Endpoint(call.verb, path)
			if raw.Name = w.Name; !ok || raw.Moves != w.Moves || raw.Renewed != w.Renewed || raw.KeyLife != w.KeyLife ||
				raw.Action != "post" && (raw.Resource != w.Resource || raw.Action != w.Action) {
				t.Errorf("%s is %+v, but a raw request to %s is %+v", call.symbol, w, path, raw)
			}
		}
		twin, found := c.Lookalike(call.fn.Name(), signature(call.fn))
		if like, _ := c.Write(twin); w.Moves && like.Resource != w.Resource || found && (like.Moves != w.Moves || like.Action != w.Action) {
			t.Errorf("%s: an interface method with its signature stands for %q", call.symbol, twin)
		}
	}
	for key, found := range fields {
		if !found {
			t.Errorf("%s is in no version", key)
		}
	}
	for _, p := range catalog.Payments() {
		for _, action := range p.Write.OrThen {
			if !actions[p.Write.Resource+" "+action] {
				t.Errorf("%s has no action %s", p.Write.Resource, action)
			}
		}
	}
}

// formTag returns the name under which stripe-go sends a field of params, or "" if there is no such field.
func formTag(params types.Type, name string) string {
	s := pointee(params).Underlying().(*types.Struct)
	for i := range s.NumFields() {
		if s.Field(i).Name() == name {
			tag, _, _ := strings.Cut(reflect.StructTag(s.Tag(i)).Get("form"), ",")
			return tag
		}
	}
	return ""
}
