package load

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/cache"
)

// loadCached checks that the cache changes nothing but the work done.
func loadCached(t *testing.T, req Request, wantChecked string) *Result {
	t.Helper()
	got, checked := loadCounting(t, req)
	if checked != wantChecked {
		t.Errorf("type-checked %q, want %q", checked, wantChecked)
	}
	req.Cache = nil
	want := mustLoad(t, req)
	if !reflect.DeepEqual(got.Packages, want.Packages) || !reflect.DeepEqual(troublesOf(got), troublesOf(want)) {
		t.Errorf("the cache changed the result; troubles %v, want %v", troublesOf(got), troublesOf(want))
	}
	return got
}

func TestEditsCheckWhatTheyCouldChange(t *testing.T) {
	t.Parallel()
	const all = "shop shop/billing shop/money"
	req := request(t, shop)
	req.Cache = cache.New(t.TempDir())
	last := loadCached(t, req, all)
	if again := loadCached(t, req, ""); again.Key != last.Key {
		t.Error("the key changed, and nothing else did")
	}
	for _, edit := range []struct{ name, file, from, to, checked string }{
		{"body", "money/money.go", "2 * a", "a +\n\t\ta", "shop/money"},
		{"comment", "money/money.go", "type Amount", "// Cents.\n\n\ntype Amount", "shop/money"},
		{"import for a body", "money/money.go", "package money", "package money\nimport _ \"unsafe\"", "shop/money"},
		{"constant", "money/money.go", "30", "31", all},
		{"indirect type", "money/money.go", "Amount int", "Amount float64", all},
		{"signature", "billing/billing.go", "o Order", "o Order, _ ...int", "shop shop/billing"},
		{"break", "money/money.go", "const Fee", "const Levy", all},
		{"mend", "money/money.go", "const Levy", "const Fee", ""},
	} {
		t.Run(edit.name, func(t *testing.T) {
			name := filepath.Join(req.Dir, edit.file)
			info, err := os.Stat(name)
			must(t, err)
			text, err := os.ReadFile(name)
			must(t, err)
			must(t, os.WriteFile(name, []byte(strings.Replace(string(text), edit.from, edit.to, 1)), 0o666))
			must(t, os.Chtimes(name, info.ModTime(), info.ModTime()))
			r := loadCached(t, req, edit.checked)
			if r.Key == last.Key {
				t.Error("the key is unchanged")
			}
			last = r
		})
	}
}

func TestSurroundingsAreInTheKey(t *testing.T) {
	t.Parallel()
	req := request(t, vendored+"-- pro.go --\n//go:build pro\n\npackage shop\n\nfunc Pro() {}\n")
	req.Cache = cache.New(t.TempDir())
	loadCached(t, req, "shop")
	for _, change := range []func(){
		func() { req.Tags = "pro" },
		func() { req.Env = append(req.Env, "GOOS=linux", "GOARCH=386") },
		func() {
			write(t, req.Dir, "-- vendor/lib.test/keys/keys.go --\npackage keys\n\nconst Prefix = \"b\"\n")
		},
		func() { write(t, req.Dir, "-- go.mod --\nmodule shop\ngo 1.25\nrequire lib.test/keys v1.0.0\n") },
		func() { must(t, os.Rename(filepath.Join(req.Dir, "pro.go"), filepath.Join(req.Dir, "premium.go"))) },
		func() { req.Dir = write(t, t.TempDir(), vendored) },
	} {
		change()
		loadCached(t, req, "shop")
	}
}

func TestKnownRunDecodesNothing(t *testing.T) {
	t.Parallel()
	req := request(t, shop)
	req.Cache = cache.New(t.TempDir())
	first := mustLoad(t, req)
	req.Known = func(key cache.Key) bool { return key == first.Key }
	expect(t, mustLoad(t, req), "")
	req.Patterns = []string{"./money"}
	expect(t, mustLoad(t, req), "shop shop/billing shop/money")
}

func TestRunsShareACache(t *testing.T) {
	t.Parallel()
	req, dir := request(t, shop), t.TempDir()
	want := mustLoad(t, req)
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			req := req
			req.Cache = cache.New(dir)
			if got, err := Load(t.Context(), req); err != nil || !reflect.DeepEqual(got.Packages, want.Packages) {
				t.Errorf("the result differs: %v", err)
			}
		})
	}
	runs.Wait()
	req.Cache = cache.New(dir)
	loadCached(t, req, "")

	must(t, filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return os.Truncate(name, 10)
	}))
	loadCached(t, req, "shop shop/billing shop/money")
	loadCached(t, req, "")
}
