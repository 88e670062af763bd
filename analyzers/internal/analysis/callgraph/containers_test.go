package callgraph_test

import "testing"

// The cases in testdata/cases/wiring use the real containers, and show verdicts.
// These show just what is injected.

const (
	services = `
		type Doer interface{ Do() }
		type A struct{}
		type B struct{}
		func (A) Do() {}
		func (B) Do() {}
		func newA() Doer { return A{} }
		func newB() Doer { return B{} }
		func toB(Doer) Doer { return B{} }
	`
	fx = `
-- go.uber.org/dig/dig.go --
type In struct{}
-- go.uber.org/fx/fx.go --
type (
	In        = dig.In
	Option    interface{ String() string }
	Annotated struct {
		Name, Group string
		Target      any
	}
)

func New(...Option) *int               { return nil }
func Module(string, ...Option) Option { return nil }
func Provide(...any) Option            { return nil }
func Decorate(...any) Option           { return nil }
func Invoke(...any) Option             { return nil }
func Populate(...any) Option           { return nil }
`
)

func TestInjection(t *testing.T) {
	const run = "func Run(d Doer) { d.Do() }\n"
	for _, test := range []struct{ name, text, want string }{
		{"provided", run + `func Start() { fx.New(fx.Provide(newA), fx.Invoke(Run)) }`, "A.Do"},
		{"provided by a module", run + `func Start() { fx.New(fx.Module("", fx.Provide(newA)), fx.Invoke(Run)) }`, "A.Do"},
		{"decorated", run + `func Start() { fx.New(fx.Provide(newA), fx.Decorate(toB), fx.Invoke(Run)) }`, "B.Do"},
		{"decorated in another module", run + `
			func Start() { fx.New(fx.Provide(newA), fx.Module("", fx.Decorate(toB)), fx.Invoke(Run)) }`, "A.Do"},
		{"decorated by a module that is not used", run + `var Test = fx.Module("", fx.Decorate(toB))
			func Start() { fx.New(fx.Provide(newA), fx.Invoke(Run)) }`, "A.Do"},
		{"decorated by a setting", run + `func Start(on bool) {
			options := []fx.Option{fx.Provide(newA), fx.Invoke(Run)}
			if on { options = append(options, fx.Decorate(toB)) }
			fx.New(options...)
		}`, "A.Do, B.Do"},
		{"two applications of one helper", run + `func start(options ...fx.Option) { fx.New(options...) }
			func Start() { start(fx.Provide(newA), fx.Invoke(Run)); start(fx.Provide(newB)) }`, "A.Do"},
		{"no application in sight", run + `var One, Two = fx.Module("", fx.Provide(newB)), fx.Invoke(Run)`, "B.Do"},
		{"named", "type in struct { fx.In; D Doer `name:\"b\"` }\n" + `func Run(in in) { in.D.Do() }
			func Start() { fx.New(fx.Provide(newA, fx.Annotated{Name: "b", Target: newB}), fx.Invoke(Run)) }`, "B.Do"},
		{"populated", `func Run() { var d Doer; fx.New(fx.Provide(newB), fx.Populate(&d)); d.Do() }`, "B.Do"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := targets(build(t, services+test.text+fx)); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
