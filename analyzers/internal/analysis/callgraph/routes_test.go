package callgraph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/callgraph"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// The cases in testdata/cases/requests use the real routers, and show verdicts.
// These show which routes are made, and what they are called.

const (
	middleware = `
func a(next http.Handler) http.Handler { return next }
func b(next http.Handler) http.Handler { return next }
func other(http.ResponseWriter, *http.Request) {}
`
	chi = `
-- github.com/go-chi/chi/chi.go --
type Router interface {
	http.Handler
	Use(...func(http.Handler) http.Handler)
	With(...func(http.Handler) http.Handler) Router
	Route(string, func(Router)) Router
	Mount(string, http.Handler)
	Method(string, string, http.Handler)
	Post(string, http.HandlerFunc)
}

func NewRouter() Router { return nil }
`
)

// routes spells each route of a program with the number of its middleware.
func routes(p *ir.Program) []string {
	var found []string
	for _, fn := range p.Funcs {
		if r := fn.Route; r != nil {
			found = append(found, strings.TrimSpace(fmt.Sprintf("%s %s +%d", r.Verb, r.Path, len(r.Middleware))))
		}
	}
	slices.Sort(found)
	return found
}

func TestRoutes(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"a pattern", `func Run() { http.HandleFunc("PUT  /pay", pay) }`, "PUT /pay +0"},
		{"nested groups", `func Run(r chi.Router) {
			r.Use(a)
			r.Route("/v1/", func(r chi.Router) { r.With(b).Post("/pay", pay); r.Post("/other", other) })
		}`, "POST /v1/other +1, POST /v1/pay +2"},
		{"a part that is no constant", `func Run(r chi.Router, base string) { r.Post(base+"/pay", pay) }`, "POST {}/pay +0"},
		{"two helpers", `func Run(r chi.Router) { post(r, "/pay", pay); post(r.With(a), "/other", other) }
			func post(r chi.Router, path string, h http.HandlerFunc) { handle(r, "POST", "/v1"+path, h) }
			func handle(r chi.Router, verb, path string, h http.Handler) { r.Method(verb, path, h) }`,
			"POST /v1/other +1, POST /v1/pay +0"},
		{"a table", `type row struct{ verb, path string; h http.HandlerFunc }
			var table = []*row{{"PUT", "/pay", pay}, {"GET", "/other", other}}
			var unused = []*row{{"PUT", "/unused", pay}}
			func Run(r chi.Router) { for _, row := range table { r.Method(row.verb, row.path, row.h) } }`,
			"GET /other +0, PUT /pay +0"},
		{"a setting", `func Run(r chi.Router, on bool) { r.Use(a); if on { r.Use(b) }; r.Post("/pay", pay) }`,
			"POST /pay +1, POST /pay +2"},
		{"a setting for both", `func Run(r chi.Router, on bool) { if on { r.Use(b); add(r) } }
			func add(r chi.Router) { r.Post("/pay", pay) }`, "POST /pay +1"},
		{"a setting in a list", `func Run(r chi.Router, on bool) {
			list := []func(http.Handler) http.Handler{a}
			if on { list = append(list, b) }
			r.With(list...).Post("/pay", pay)
		}`, "POST /pay +1, POST /pay +2"},
		{"a cycle of routers", `func Run(r chi.Router, n int) { for range n { r = r.With(a) }; r.Post("/pay", pay) }`,
			"POST /pay +0, POST /pay +1"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := strings.Join(routes(build(t, pay+middleware+test.text+chi)), ", "); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

// Past the bound, a way with no middleware stands for those that were not looked at.
func TestMaxMounts(t *testing.T) {
	for _, depth := range []int{callgraph.MaxMounts - 1, callgraph.MaxMounts} {
		text := "func Run(r chi.Router) { r.Use(a); r" + strings.Repeat(".With()", depth) + `.Post("/pay", pay) }`
		want := "POST /pay +1"
		if depth == callgraph.MaxMounts {
			want = "POST /pay +0"
		}
		if got := strings.Join(routes(build(t, pay+middleware+text+chi)), ", "); got != want {
			t.Errorf("%d routers deep: got %q, want %q", depth, got, want)
		}
	}
}

// However deep the helpers, the payment is found, and in a request.
func TestDeepHelpers(t *testing.T) {
	for depth, want := range map[int]string{3: "POST /pay", 9: "pay"} {
		var text strings.Builder
		text.WriteString(pay + middleware + `func Run() { add0("POST /pay", pay); add0("GET /other", other) }` + "\n")
		for i := range depth {
			fmt.Fprintf(&text, "func add%d(path string, h http.HandlerFunc) { add%d(path, h) }\n", i, i+1)
		}
		fmt.Fprintf(&text, "func add%d(path string, h http.HandlerFunc) { http.Handle(path, h) }\n", depth)
		if got := flowtest.Only(t, text.String()).Trigger; got.Kind != payment.Route || got.Name != want {
			t.Errorf("%d helpers: got the %s %q, want the request %q", depth+1, got.Kind, got.Name, want)
		}
	}
}

func TestTriggers(t *testing.T) {
	const every = `
		func every(d time.Duration, work func()) { for range time.Tick(d) { work() } }
		func bill() { pay(nil, nil) }
		func dun() { pay(nil, nil) }
	`
	for _, test := range []struct{ name, text, want string }{
		{"a mounted router", `func Run(r chi.Router) { in := chi.NewRouter(); in.Post("/pay", pay); r.Mount("/v1", in) }`,
			"POST /v1/pay"},
		{"a shared schedule", every + `func Run() { go every(time.Hour, bill); go every(time.Hour, dun) }`,
			"on a timer, bill; on a timer, dun"},
		{"a function literal", `func Run() { go func() { for range time.Tick(time.Hour) { pay(nil, nil) } }() }`,
			"every 1 h, pay"},
	} {
		t.Run(test.name, func(t *testing.T) {
			var names []string
			for _, f := range flowtest.Flows(t, pay+test.text+chi) {
				names = append(names, f.Trigger.Name)
			}
			if got := strings.Join(names, "; "); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
