package load

import (
	"context"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/extract"
)

const shop = goMod + `
-- main.go --
package main

import "shop/billing"

func main() { billing.Charge(billing.Order{}) }
-- billing/billing.go --
package billing

import "shop/money"

type Order struct{ Total money.Amount }

func Charge(o Order) money.Amount {
	return o.Total + money.Fee
}
-- billing/billing_test.go --
package billing

this is never read
-- money/money.go --
package money

type Amount int

const Fee = 30

func Double(a Amount) Amount {
	return 2 * a
}
-- e2e/e2e_test.go --
package e2e
`

func TestPatternsSelectButEverythingIsDigested(t *testing.T) {
	t.Parallel()
	base := request(t, shop)
	for _, test := range []struct{ dir, patterns, selected string }{
		{".", "", ". billing money"},
		{".", ".", "."},
		{".", "./billing/", "billing"},
		{".", "./money/../billing/... ./e2e", "billing"},
		{".", "shop/money", "money"},
		{".", "all", ". billing money"},
		{"billing", "", "billing"},
		{"billing", "../money", "money"},
		{"billing", "../...", ". billing money"},
	} {
		req := base
		req.Dir, req.Patterns = filepath.Join(base.Dir, test.dir), strings.Fields(test.patterns)
		r := mustLoad(t, req)
		expect(t, r, "shop shop/billing shop/money")
		selected := slices.DeleteFunc([]string{".", "billing", "money"}, func(dir string) bool {
			return !r.Selected(filepath.Join(base.Dir, dir, "file.go"))
		})
		if got := strings.Join(selected, " "); got != test.selected {
			t.Errorf("%+v: selected %q", test, got)
		}
	}
}

func TestBadInput(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ archive, dir, patterns, env, want string }{
		"no module":         {archive: "-- a.go --\npackage a\n", want: "no go.mod in"},
		"modules off":       {archive: shop, env: "GO111MODULE=off", want: "unset GO111MODULE"},
		"no Go files":       {archive: goMod, want: "no Go files match ./..."},
		"only tests":        {archive: shop, patterns: "./e2e", want: "no Go files other than tests"},
		"no folder":         {archive: shop, dir: "nowhere", want: "nowhere does not exist"},
		"file for a folder": {archive: shop, dir: "main.go", want: "main.go is not a folder"},
		"mistyped folder":   {archive: shop, patterns: "./money ./biling", want: "no package matches ./biling"},
		"mistyped tree":     {archive: shop, patterns: "./biling/...", want: "no package matches ./biling/..."},
		"mistyped path":     {archive: shop, patterns: "./money shop/biling/...", want: "no Go files match shop/biling/..."},
		"no dot":            {archive: shop, patterns: "billing", want: "write ./billing"},
		"flag as a pattern": {archive: shop, patterns: "-export", want: "no package matches -export"},
		"dependency":        {archive: shop, patterns: "errors", want: "errors matches only dependencies"},
		"file":              {archive: shop, patterns: "money/money.go", want: "is a file…as in ./money"},
		"empty folder":      {archive: shop + "-- docs/a.md --\n", patterns: "./docs", want: "no Go files in"},
		"excluded by tags": {archive: goMod + "-- a.go --\n//go:build x\n\npackage a\n", patterns: ".",
			want: "build constraints exclude"},
		"broken go.mod": {archive: "-- go.mod --\nmodul shop\n-- a.go --\npackage a\n",
			want: "go.mod:1: unknown directive"},
	} {
		t.Run(name, func(t *testing.T) {
			req := request(t, test.archive)
			req.Dir, req.Patterns = filepath.Join(req.Dir, test.dir), strings.Fields(test.patterns)
			req.Env = append(req.Env, strings.Fields(test.env)...)
			if _, err := Load(t.Context(), req); !says(err, test.want) {
				t.Errorf("got %q, want one line with %q", err, test.want)
			}
		})
	}
}

func TestGoIsMissing(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Load(t.Context(), request(t, shop)); !says(err, "not on the PATH") {
		t.Errorf("got %v", err)
	}
}

func TestPanicStopsOnePackage(t *testing.T) {
	t.Parallel()
	req := request(t, shop)
	req.Extract = func(fset *token.FileSet, pkg *types.Package, info *types.Info, files []*ast.File) *digest.Package {
		if pkg.Name() == "billing" {
			panic("out of\nrange")
		}
		return extract.Package(fset, pkg, info, files)
	}
	expect(t, mustLoad(t, req), "shop shop/money", "skipped shop/billing: internal error: out of; range")
}

func TestWithoutStripeNothingIsChecked(t *testing.T) {
	t.Parallel()
	req := request(t, shop+"-- tax/tax.go --\npackage tax\nimport _ \"lib.test/payments\"\n")
	req.Always = false
	r, checked := loadCounting(t, req)
	expect(t, r, "", "skipped shop/tax: missing dependency lib.test/payments")
	if r.UsesStripe || checked != "" {
		t.Errorf("UsesStripe is %v, and checked %q", r.UsesStripe, checked)
	}
}

func TestLocalReplacementsAreOwnButNotStripe(t *testing.T) {
	t.Parallel()
	req := request(t, `
-- app/go.mod --
module app

go 1.24

require (
	github.com/stripe/stripe-go/v76 v76.0.0
	lib.test/keys v1.0.0
)

replace github.com/stripe/stripe-go/v76 => ../stripe
replace lib.test/keys => ../keys
-- app/app.go --
package app

import (
	"github.com/stripe/stripe-go/v76"
	"lib.test/keys"
)

var Key = stripe.String(keys.New())
-- stripe/go.mod --
module github.com/stripe/stripe-go/v76
-- stripe/stripe.go --
package stripe

func String(s string) *string { return &s }
-- keys/go.mod --
module lib.test/keys
-- keys/keys.go --
package keys

func New() string { return "" }
`)
	req.Dir, req.Always = filepath.Join(req.Dir, "app"), false
	r := mustLoad(t, req)
	expect(t, r, "app lib.test/keys")
	if !r.UsesStripe {
		t.Error("UsesStripe is false")
	}
}

const vendored = goMod + `
require lib.test/keys v1.0.0
-- shop.go --
package shop

import "lib.test/keys"

var Key = keys.Prefix
-- vendor/modules.txt --
# lib.test/keys v1.0.0
## explicit; go 1.24
lib.test/keys
-- vendor/lib.test/keys/keys.go --
package keys

const Prefix = "a"
`

func TestVendorAndFurtherModules(t *testing.T) {
	t.Parallel()
	req := request(t, vendored)
	expect(t, mustLoad(t, req), "shop")
	req.Modules = []string{"lib.test/keys"}
	expect(t, mustLoad(t, req), "lib.test/keys shop")
}

func TestWorkspace(t *testing.T) {
	t.Parallel()
	req := request(t, `
-- go.work --
go 1.24

use (
	./api
	./api/plugin
	./worker
)
-- api/go.mod --
module api
-- api/api.go --
package api
-- api/plugin/go.mod --
module plugin.test
-- api/plugin/plugin.go --
package plugin
-- worker/go.mod --
module worker
-- worker/worker.go --
package worker

import _ "api"
`)
	root := req.Dir
	for dir, want := range map[string][]bool{
		".": {true, true, true}, "api": {true, true, false}, "worker": {false, false, true},
	} {
		req.Dir = filepath.Join(root, dir)
		r := mustLoad(t, req)
		expect(t, r, "api plugin.test worker")
		var got []bool
		for _, file := range []string{"api/api.go", "api/plugin/plugin.go", "worker/worker.go"} {
			got = append(got, r.Selected(filepath.Join(root, file)))
		}
		if !slices.Equal(got, want) {
			t.Errorf("in %s, selected %v, want %v", dir, got, want)
		}
	}
}

func TestTags(t *testing.T) {
	t.Parallel()
	req := request(t, shop+"-- pro/pro.go --\n//go:build pro && eu\n\npackage pro\n")
	expect(t, mustLoad(t, req), "shop shop/billing shop/money")
	req.Tags = "pro,eu"
	expect(t, mustLoad(t, req), "shop shop/billing shop/money shop/pro")
}

func TestLineDirective(t *testing.T) {
	t.Parallel()
	req := request(t, shop+"-- money/parser.go --\npackage money\n\n//line ../grammar/money.y:40\nfunc Parse() {}\n")
	req.Patterns = []string{"./money"}
	r := mustLoad(t, req)
	want := token.Position{Filename: filepath.Join(req.Dir, "grammar", "money.y"), Line: 40}
	if got := place(t, r, "shop/money:Parse"); got != want || !r.Selected(got.Filename) {
		t.Errorf("got %v, selected %v; want %v", got, r.Selected(got.Filename), want)
	}
}

func TestFolderKeepsTheNameThatTheUserGave(t *testing.T) {
	t.Parallel()
	req := request(t, "")
	target := write(t, filepath.Join(req.Dir, "mon café"), shop)
	link := filepath.Join(req.Dir, "lien é")
	if err := os.Symlink(target, link); err != nil {
		t.Skipf("cannot make a symbolic link: %v", err)
	}
	for _, dir := range []string{target, link} {
		req.Dir = filepath.Join(dir, "billing")
		r := mustLoad(t, req)
		expect(t, r, "shop shop/billing shop/money")
		got := place(t, r, "shop/money:Double").Filename
		if got != filepath.Join(dir, "money", "money.go") || r.Selected(got) {
			t.Errorf("in %s, got %s, selected %v", dir, got, r.Selected(got))
		}
	}
}

func TestWindowsTextGivesTheSameDigests(t *testing.T) {
	t.Parallel()
	req := request(t, shop)
	want := mustLoad(t, req)
	for _, name := range []string{"main.go", "billing/billing.go", "money/money.go"} {
		name = filepath.Join(req.Dir, name)
		text, err := os.ReadFile(name)
		must(t, err)
		must(t, os.WriteFile(name, []byte("\uFEFF"+strings.ReplaceAll(string(text), "\n", "\r\n")), 0o666))
	}
	if got := mustLoad(t, req); len(got.Packages) != 3 || !reflect.DeepEqual(got.Packages, want.Packages) {
		t.Errorf("digests differ; troubles: %v", troublesOf(got))
	}
}

const withCgo = goMod + `
-- native/native.go --
package native

// enum { busy = 5 };
// static int twice(int n) { return 2 * n; }
import "C"

type Code C.int

const Busy Code = C.busy

func Twice(n int) int { return int(C.twice(C.int(n))) }
-- plain/plain.go --
package plain

import "shop/native"

func Four() int { return native.Twice(2) }
-- retry/retry.go --
package retry

import "shop/native"

func Again(c native.Code) bool { return c+1 == native.Busy }
`

func TestCgo(t *testing.T) {
	t.Parallel()
	if out, _ := exec.Command("go", "env", "CGO_ENABLED").Output(); strings.TrimSpace(string(out)) != "1" {
		t.Skip("there is no C compiler")
	}
	req := request(t, withCgo)
	r := mustLoad(t, req)
	expect(t, r, "shop/native shop/plain shop/retry")
	want := token.Position{Filename: filepath.Join(req.Dir, "native", "native.go"), Line: 11}
	if slices.Contains(r.Packages[0].Generated, want.Filename) {
		t.Error("a hand-written file counts as generated")
	}
	if got := place(t, r, "shop/native:Twice"); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCgoIsRunOnlyForWhatNeedsIt(t *testing.T) {
	t.Parallel()
	req := request(t, withCgo)
	req.Env = append(req.Env, "CGO_ENABLED=1", "CC=absent-compiler")
	expect(t, mustLoad(t, req), "shop/native shop/plain shop/retry",
		"skipped part of shop/native, shop/retry: cgo failed…absent-compiler")

	// A package that would not build even so is not worth the C compiler.
	write(t, req.Dir, "-- native/bad.go --\npackage native\nfunc f() { nothing() }\n"+
		"-- retry/bad.go --\npackage retry\nvar _ int = \"\"\n")
	expect(t, mustLoad(t, req), "shop/native shop/plain shop/retry",
		"skipped part of shop/native:…undefined: nothing", "skipped part of shop/retry:…cannot use")
}

func TestProgress(t *testing.T) {
	t.Parallel()
	req := request(t, shop)
	var got [][2]int
	req.Progress = func(done, total int) { got = append(got, [2]int{done, total}) }
	mustLoad(t, req)
	if want := [][2]int{{1, 3}, {2, 3}, {3, 3}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCancellingDoesNotWaitForAPackage(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	req := request(t, shop)
	req.Extract = func(*token.FileSet, *types.Package, *types.Info, []*ast.File) *digest.Package {
		cancel()
		<-t.Context().Done()
		return new(digest.Package)
	}
	if _, err := Load(ctx, req); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
