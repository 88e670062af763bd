package load

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func brokenFuncs(r *Result) string {
	var names []string
	for _, p := range r.Packages {
		for _, s := range p.Broken {
			names = append(names, string(s))
		}
	}
	return strings.Join(names, " ")
}

func TestBrokenCodeCostsOnlyItself(t *testing.T) {
	t.Parallel()
	const bad = "-- money/a.go --\npackage money\n"
	const kept = "func Kept() int { return 1 }\n"
	for name, test := range map[string]struct {
		change, broken string
		troubles       []string
	}{
		"type error": {
			bad + "func f() { nothing() }\n" + kept,
			"shop/money:f", []string{"skipped part of shop/money: money/a.go:2:12: undefined: nothing"},
		},
		"in a closure of a method": {
			bad + "func (a *Amount) f() { go func() { *a = \"\" }() }\nfunc g(a Amount) { a.f() }\n" + kept,
			"shop/money:Amount.f", []string{"skipped part of shop/money:…cannot use"},
		},
		"in the second init": {
			bad + "func init() {}\nfunc init() { nothing() }\n" + kept,
			"shop/money:init#2", []string{"undefined: nothing"},
		},
		"unused variable and import": {bad + "import \"os\"\nfunc Kept() { x := 1 }\n", "", nil},
		"syntax error": {
			bad + "func f() { if ( }\n" + kept + "func g() { f() }\n",
			"shop/money:f", []string{"skipped part of shop/money: money/a.go:2:"},
		},
		"body that is never closed": {
			bad + "func f() {\n\tif true {\n}\n" + kept +
				"-- k/k.go --\npackage k\nimport \"shop/money\"\nvar _ = money.Kept()\n",
			"shop/money:f", []string{"skipped part of shop/money: money/a.go:5:"},
		},
		"type that does not parse": {
			bad + "type T struct { a int,, }\nfunc f(T) {}\n" + kept,
			"shop/money:f", []string{"money/a.go:2:"},
		},
		"faulty initializer": {
			bad + "var key string = nothing\nvar long = key + \"x\"\nfunc f() string { return long }\n" + kept,
			"shop/money:f", []string{"undefined: nothing"},
		},
		"faulty field": {
			bad + "type T struct { a nothing; b int }\nfunc f(t T) { _ = t.a }\nfunc Kept(t T) int { return t.b }\n",
			"shop/money:f", []string{"undefined: nothing"},
		},
		"names declared twice": {
			bad + kept + "func Kept() {}\nvar v, v = 1, 2\ntype T int\ntype T bool\nfunc (T) m() {}\nfunc (T) m() {}\n",
			"", []string{"Kept redeclared"},
		},
		"empty file": {
			bad + kept + "-- money/b.go --\n",
			"", []string{"skipped part of shop/money: money/b.go:1:1: expected 'package'"},
		},
		"two package names": {bad + kept + "-- money/z.go --\npackage cash\n", "", []string{"found packages money"}},
		"invalid declaration": {
			bad + kept + "-- money/money.go --\npackage money\ntype Amount int\nconst Fee = nothing\n",
			"shop/billing:Charge",
			[]string{"shop/billing: billing/billing.go:8:25: the declaration of Fee in shop/money",
				"shop/money:…undefined: nothing"},
		},
		"import cycle": {
			bad + kept + "-- a/a.go --\npackage a\nimport _ \"shop/b\"\n-- b/b.go --\npackage b\nimport _ \"shop/a\"\n",
			"", []string{"shop/a:…import cycle", "shop/b:…import cycle"},
		},
		"missing dependency": {
			bad + kept + "-- money/money.go --\npackage money\nimport \"lib.test/cents\"\n" +
				"type Amount cents.Cents\nconst Fee = 30\n" +
				"-- tax/tax.go --\npackage tax\nimport _ \"lib.test/cents/vat\"\n" +
				"-- ok/ok.go --\npackage ok\nimport \"shop/money\"\nvar _ = money.Fee\n",
			"shop:main shop/billing:Charge",
			[]string{"skipped part of shop, shop/billing, shop/money, shop/tax: " +
				"missing dependency lib.test/cents…go get lib.test/cents"},
		},
		"missing generated package": {
			bad + kept + "-- api/api.go --\npackage api\nimport _ \"shop/api/gen\"\n",
			"", []string{"shop/api: missing dependency shop/api/gen…generate the package"},
		},
		"missing embedded file": {bad + "import \"embed\"\n//go:embed dist\nvar web embed.FS\n" + kept, "", nil},
	} {
		t.Run(name, func(t *testing.T) {
			req := request(t, shop+test.change)
			req.Extract = extractWithStack
			r := mustLoad(t, req)
			place(t, r, "shop/money:Kept")
			if got := brokenFuncs(r); got != test.broken {
				t.Errorf("broken: %q, want %q", got, test.broken)
			}
			if !slices.EqualFunc(troublesOf(r), test.troubles, says) {
				t.Errorf("troubles are %q\nwant %q", troublesOf(r), test.troubles)
			}
		})
	}
}

func TestUnreadablePackageIsMissing(t *testing.T) {
	t.Parallel()
	r := mustLoad(t, request(t, shop+"-- tax/tax.go --\npackage tax\nimport \"shop/money\"\n}}}\nimport (\n"+
		"-- zero/zero.go --\n"))
	last := r.Packages[len(r.Packages)-1]
	if last.Path != "shop/zero" || !last.Missing {
		t.Errorf("got %+v; troubles: %v", last, troublesOf(r))
	}
}

func TestTroubleIsAProblemOnlyBesideAPayment(t *testing.T) {
	t.Parallel()
	const fault = "func f() { nothing() }\n"
	for name, test := range map[string]struct {
		change  string
		problem bool
	}{
		"the paying package": {"-- billing/a.go --\npackage billing\n" + fault, true},
		"below it":           {"-- money/a.go --\npackage money\n" + fault, true},
		"above it":           {"-- a.go --\npackage main\n" + fault, true},
		"above a guessed route": {"-- port/port.go --\npackage port\n" +
			"-- cmd/a.go --\npackage main\nimport _ \"shop/port\"\n" + fault, true},
		"beside it in a test": {"-- kit/a.go --\npackage kit\nimport (_ \"shop/web\"; _ \"shop/billing\"; _ \"testing\")\n" +
			"-- web/a.go --\npackage web\n" + fault, false},
		"beside it": {"-- a.go --\npackage main\nimport _ \"shop/web\"\n" +
			"-- web/a.go --\npackage web\n" + fault, true},
		"another program":     {"-- cmd/a.go --\npackage main\nimport _ \"shop/money\"\n" + fault, false},
		"one that might pay":  {"-- cmd/a.go --\npackage main\nconst api = \"https://api.stripe.com\"\n" + fault, true},
		"stripe-go is absent": {"-- cmd/a.go --\npackage main\nimport _ \"github.com/stripe/stripe-go/v76\"\n", true},
	} {
		t.Run(name, func(t *testing.T) {
			req := request(t, shop+test.change)
			in := func(folder string) string { return filepath.Join(req.Dir, folder, folder+".go") }
			problems, notes := mustLoad(t, req).Troubles([]string{in("billing")}, []string{in("money"), in("port")})
			if len(problems)+len(notes) != 1 || test.problem != (len(problems) == 1) {
				t.Errorf("problems %q, notes %q", problems, notes)
			}
		})
	}
}

func TestModulesThatStopGoListStopOnlyTheirImporters(t *testing.T) {
	t.Parallel()
	// Before Go 1.17, the go command needs the go.mod of every module to list any package.
	const old = "-- go.mod --\nmodule shop\ngo 1.14\nrequire (\n\tlib.test/gone v1.0.0\n\tlib.test/moved v1.2.0\n)\n" +
		"replace lib.test/moved => ../nowhere\n" +
		"-- web/web.go --\npackage web\nimport \"lib.test/gone/res\"\nfunc Reply() { res.OK() }\nfunc Kept() {}\n"
	for name, more := range map[string]string{"module": "", "workspace": "-- go.work --\ngo 1.24\nuse .\n"} {
		t.Run(name, func(t *testing.T) {
			req := request(t, shop+old+more)
			r := mustLoad(t, req)
			expect(t, r, "shop shop/billing shop/money shop/web", "skipped part of shop/web: missing dependency lib.test/gone")
			if got := brokenFuncs(r); got != "shop/web:Reply" {
				t.Errorf("broken: %s", got)
			}
			if text, _ := os.ReadFile(filepath.Join(req.Dir, "go.mod")); !strings.Contains(old, string(text)) {
				t.Errorf("go.mod was changed to\n%s", text)
			}
		})
	}
}
