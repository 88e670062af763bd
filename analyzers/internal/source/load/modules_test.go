package load

import (
	"archive/zip"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/cache"
)

// serve has req download its dependencies from a folder, into a module cache of its
// own. Each archive starts with the path of a module, whose version is v1.0.0.
func serve(t *testing.T, req *Request, archives ...string) {
	t.Helper()
	proxy := t.TempDir()
	for _, text := range archives {
		archive := txtar.Parse([]byte(text))
		path := strings.TrimSpace(string(archive.Comment))
		write(t, proxy, "-- "+path+"/@v/v1.0.0.mod --\n"+string(archive.Files[0].Data))
		file, err := os.Create(filepath.Join(proxy, path, "@v", "v1.0.0.zip"))
		must(t, err)
		zipped := zip.NewWriter(file)
		for _, f := range archive.Files {
			w, err := zipped.Create(path + "@v1.0.0/" + f.Name)
			must(t, err)
			_, err = w.Write(f.Data)
			must(t, err)
		}
		must(t, zipped.Close())
		must(t, file.Close())
	}
	req.Env = append(req.Env, "GOPROXY=file:///"+strings.TrimPrefix(filepath.ToSlash(proxy), "/"), "GONOPROXY=none",
		"GOSUMDB=off", "GOMODCACHE="+t.TempDir(), "GOFLAGS=-buildvcs=false -modcacherw -mod=mod")
}

// paying returns a module in dir that pays over plain HTTP.
func paying(dir, path, more string) string {
	return "-- " + dir + "/go.mod --\nmodule " + path + "\ngo 1.24\n" + more +
		"\n-- " + dir + "/pay.go --\npackage pay\nconst API = \"https://api.stripe.com\"\n"
}

// programsOf lists the packages of each program, marking those of dependencies.
func programsOf(r *Result) string {
	var programs []string
	for _, program := range r.Programs {
		var paths []string
		for _, p := range program.Packages {
			if p.Dependency {
				paths = append(paths, "("+p.Path+")")
			} else {
				paths = append(paths, p.Path)
			}
		}
		programs = append(programs, strings.Join(paths, " "))
	}
	return strings.Join(programs, "; ")
}

func TestNestedModules(t *testing.T) {
	t.Parallel()
	nested := paying("services/a", "a.test", "") + paying("services/b", "b.test", "") +
		paying("testdata/c", "c.test", "") + paying("x/vendor/d", "d.test", "") + paying(".e", "e.test", "") +
		"-- tools/go.mod --\nmodule tools\nrequire lib.test/gone v1.0.0\n-- tools/t.go --\npackage tools\n"
	const root = goMod + "-- shop.go --\npackage shop\n"
	const joined = "require lib.test/keys v0.0.0\nreplace lib.test/keys => ../../keys"
	const user = "use.go --\npackage pay\nimport _ \"lib.test/keys\"\n"
	for name, test := range map[string]struct{ archive, patterns, want string }{
		"no module at the root": {nested, "", "a.test; b.test"},
		"a module at the root":  {nested + root, "", "a.test; b.test"},
		"left out of go.work": {nested + root + "-- go.work --\ngo 1.24\nuse .\nuse ./services/a\n",
			"", "a.test shop; b.test"},
		"a go.work of their own": {nested + "-- services/go.work --\ngo 1.24\nuse ./a\nuse ./b\n", "", "a.test b.test"},
		"a smaller tree":         {nested + root, "./services/...", "a.test; b.test"},
		"one by name":            {nested + root, "./services/b", "b.test"},
		"testdata by name":       {nested + root, "./testdata/c/...", "c.test"},
		"the root alone":         {nested + root, ".", ""},
		"one path twice":         {paying("a", "app", "") + paying("b", "app", ""), "", "app; app"},
		"a shared library": {
			paying("keys", "lib.test/keys", "") + paying("s/a", "a.test", joined) +
				"-- s/a/" + user + paying("s/b", "b.test", ""),
			"", "a.test lib.test/keys; b.test",
		},
	} {
		t.Run(name, func(t *testing.T) {
			req := request(t, test.archive)
			req.Always, req.Patterns = false, strings.Fields(test.patterns)
			r := mustLoad(t, req)
			if got := programsOf(r); got != test.want || len(r.Unlisted)+len(troublesOf(r)) > 0 {
				t.Errorf("got %q, want %q; %v %v", got, test.want, r.Unlisted, troublesOf(r))
			}
		})
	}
}

func TestNestedModuleThatCannotBeListedStopsNoOther(t *testing.T) {
	t.Parallel()
	req := request(t, paying("a", "a.test", "")+paying("b", "b.test", "nonsense"))
	req.Always = false
	r := mustLoad(t, req)
	if programsOf(r) != "a.test" || len(r.Unlisted) != 1 || !says(r.Unlisted[0], "skipped the module in b:…nonsense") {
		t.Errorf("got %q and %v", programsOf(r), r.Unlisted)
	}
}

func TestLeftOutFiles(t *testing.T) {
	t.Parallel()
	const uses = "package pay\nimport _ \"github.com/stripe/stripe-go/v76/charge\"\n"
	req := request(t, shop+
		"-- pro/a.go --\n//go:build pro\n\n"+uses+
		"-- pro/b_plan9.go --\n"+uses+
		"-- pro/c_test.go --\n"+uses+
		"-- pro/_d.go --\n"+uses+
		"-- pro/e_plan9.go --\npackage pay\n")
	want := []string{filepath.Join(req.Dir, "pro", "a.go"), filepath.Join(req.Dir, "pro", "b_plan9.go")}
	if got := mustLoad(t, req).LeftOut; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	req.Patterns = []string{"./pro/..."}
	if _, err := Load(t.Context(), req); !says(err, "no Go files…pro/a.go, pro/b_plan9.go") {
		t.Errorf("got %v", err)
	}
}

func TestDependencies(t *testing.T) {
	t.Parallel()
	req := request(t, goMod+`
require (
	lib.test/billing v1.0.0
	lib.test/sdk v1.0.0
	lib.test/tools v1.0.0
)
-- shop.go --
package shop

import (
	_ "lib.test/billing"
	_ "lib.test/billing/pdf"
	_ "lib.test/tools"
)
`)
	req.Always = false
	serve(t, &req, `lib.test/billing
-- go.mod --
module lib.test/billing
-- billing.go --
package billing

import (
	"lib.test/billing/keys"
	"lib.test/sdk"
)

func Key() string { return keys.Prefix + stripe.NewIdempotencyKey() }
-- keys/keys.go --
package keys

const Prefix = "a"
-- pdf/pdf.go --
package pdf
`, `lib.test/sdk
-- go.mod --
module lib.test/sdk
-- stripe.go --
package stripe

type (Params struct{}; Backend interface{}; BackendImplementation struct{})

func GetBackend() Backend { return nil }
func NewIdempotencyKey() string { return "" }
`, `lib.test/tools
-- go.mod --
module lib.test/tools
-- tools.go --
package tools

func Twice(f func()) { f(); f() }
`)
	r := mustLoad(t, req)
	if got, want := programsOf(r), "(lib.test/billing) (lib.test/billing/keys) shop"; got != want {
		t.Fatalf("got %s, want %s; troubles: %v", got, want, troublesOf(r))
	}
	if !slices.Contains(r.Packages[0].Strings, "github.com/stripe/stripe-go:NewIdempotencyKey") {
		t.Errorf("the fork keeps its name: %q", r.Packages[0].Strings)
	}

	program := r.Programs[0]
	for _, path := range []string{"errors", "lib.test/sdk", "lib.test/absent"} {
		if program.Readable(path) {
			t.Errorf("%s is readable", path)
		}
	}
	read, err := program.Read(t.Context(), []string{"lib.test/tools"})
	must(t, err)
	if !program.Readable("lib.test/tools") || len(read) != 1 || !read[0].Dependency || len(read[0].Funcs) != 1 {
		t.Errorf("read %+v", read)
	}
}

func TestACopyOfACheckoutSharesItsDigests(t *testing.T) {
	t.Parallel()
	const more = "-- money/bad.go --\npackage money\n//chargeonce:stable\nfunc f() { nothing() }\n"
	first, second := request(t, shop+more), request(t, shop+more)
	first.Cache = cache.New(t.TempDir())
	mustLoad(t, first)
	want := mustLoad(t, second)
	second.Cache = first.Cache
	got, checked := loadCounting(t, second)
	if checked != "" || !reflect.DeepEqual(got.Packages, want.Packages) ||
		!reflect.DeepEqual(troublesOf(got), troublesOf(want)) {
		t.Errorf("type-checked %q, or the result differs: %v", checked, troublesOf(got))
	}
}
