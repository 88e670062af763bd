package load

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/cache"
)

func TestAKeptListIsWhatGoListWouldSay(t *testing.T) {
	t.Parallel()
	req := request(t, `
-- app/go.mod --
module app
go 1.24
require lib v0.0.0
replace lib => ../lib
-- app/a.go --
package app
import _ "lib"
-- lib/go.mod --
module lib
-- lib/lib.go --
package lib
`)
	top, store, patterns := req.Dir, cache.New(t.TempDir()), []string{"./..."}
	check := func(top, edit string, wantKept bool) {
		t.Helper()
		req.Dir = filepath.Join(write(t, top, edit), "app")
		w, err := findWorkspace(t.Context(), req)
		must(t, err)
		key, _ := w.listKey(patterns)
		if _, kept := w.recallList(store, key); kept != wantKept {
			t.Errorf("after %q, kept is %v", edit, kept)
		}
		want, err := w.listAround(t.Context(), patterns)
		must(t, err)
		for range 2 {
			got, err := w.listOrRecall(t.Context(), patterns, store)
			if must(t, err); !reflect.DeepEqual(got, want) {
				t.Errorf("after %q, the list differs", edit)
			}
		}
	}
	check(top, "", false)
	check(top, "-- app/a.go --\npackage app\nimport _ \"lib\"\nfunc F() {}\n", true)
	elsewhere := t.TempDir()
	must(t, os.CopyFS(elsewhere, os.DirFS(top)))
	check(elsewhere, "", true)
	check(top, "-- app/nested/n.go --\npackage n\n-- app/nested/go.mod --\nmodule n\n", true)

	for _, edit := range []string{
		"-- app/b/b.go --\npackage b\n",
		"-- app/b/b.go --\npackage b\nimport _ \"errors\"\n",
		"-- app/b/b.go --\n//go:build never\n\npackage b\nimport _ \"errors\"\n",
		"-- lib/more.go --\npackage lib\nimport _ \"cmp\"\n",
		"-- lib/go.mod --\nmodule lib\ngo 1.22\n",
		// The walk passes over this folder, so no answer that lists it may be kept.
		"-- app/c.go --\npackage app\nimport _ \"app/_c\"\n-- app/_c/c.go --\npackage c\n",
		"-- app/_c/c.go --\npackage c\nimport _ \"errors\"\n",
	} {
		check(top, edit, false)
	}
}
