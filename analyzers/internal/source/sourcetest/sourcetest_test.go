package sourcetest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

const oneFile = `
func Pay(customer string) error {
	params := &stripe.ChargeParams{Customer: &customer}
	params.SetIdempotencyKey(rand.Text())
	_, err := charge.New(params)
	return err
}
`

func paths(pkgs []*digest.Package) []string {
	var all []string
	for _, pkg := range pkgs {
		all = append(all, pkg.Path)
	}
	return all
}

func TestOneFileKeepsItsLines(t *testing.T) {
	dir, pkgs := Load(t, oneFile)
	if got := paths(pkgs); !slices.Equal(got, []string{Module}) {
		t.Fatalf("got the packages %v", got)
	}
	pkg := pkgs[0]
	for _, fn := range pkg.Funcs {
		for _, in := range fn.Instrs {
			if in.Op == digest.Call && strings.HasSuffix(pkg.Strings[in.Symbol], "/charge:New") {
				if file := pkg.Strings[in.Pos.File]; file != filepath.Join(dir, File) || in.Pos.Line != 5 {
					t.Errorf("the call is at %s:%d, want line 5 of %s", file, in.Pos.Line, File)
				}
				return
			}
		}
	}
	t.Errorf("no call of charge.New among %q", pkg.Strings)
}

func TestArchive(t *testing.T) {
	dir, pkgs := Load(t, `
-- cmd/shop/main.go --
func main() { log.Print(keys.New()) }
-- keys/keys.go --
func New() string { return uuid.NewString() + suffix() }
-- keys/suffix.go --
package keys

import "path"

func suffix() string { return path.Base("a/b") }
-- github.com/google/uuid/uuid.go --
func NewString() string { return "" }
-- schema.sql --
CREATE TABLE claims (id text PRIMARY KEY);
`)
	if got, want := paths(pkgs), []string{Module + "/cmd/shop", Module + "/keys"}; !slices.Equal(got, want) {
		t.Fatalf("got the packages %v, want %v", got, want)
	}
	if !pkgs[0].Main || pkgs[1].Main {
		t.Errorf("Main is %t and %t, want true and false", pkgs[0].Main, pkgs[1].Main)
	}
	if got, want := pkgs[1].Imports, []string{"github.com/google/uuid", "path"}; !slices.Equal(got, want) {
		t.Errorf("keys imports %v, want %v", got, want)
	}
	if _, err := os.Stat(filepath.Join(dir, "schema.sql")); err != nil {
		t.Error(err)
	}
}

func TestTextThatDoesNotCompile(t *testing.T) {
	for text, want := range map[string]string{
		"\nfunc Pay( {}":            "shop.go:2:",
		"\n\nfunc Pay() { nope() }": "shop.go:3:14: undefined: nope",
		"-- a/a.go --\nvar A = b.B\n-- b/b.go --\nvar B = a.A": "imports itself",
	} {
		if _, err := load(t.TempDir(), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got the error %v, want %q in it", text, err, want)
		}
	}
}

func BenchmarkDigests(b *testing.B) {
	Digests(b, oneFile)
	for b.Loop() {
		Digests(b, oneFile)
	}
}
