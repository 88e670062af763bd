package fix

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// An example is a file with a repair marked in it.
type example struct {
	name   string
	kind   finding.RepairKind
	marked string
	fixed  string // empty if there must be no fix
}

func inPrelude(t *testing.T, body string) string {
	t.Helper()
	prelude, err := os.ReadFile("testdata/prelude.txt")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(strings.Replace(string(prelude), "BODY", body, 1), "\r\n", "\n")
}

func examples(t *testing.T) []example {
	t.Helper()
	var all []example
	kinds := map[string]finding.RepairKind{"movekey": finding.MoveKey, "keepkey": finding.KeepKey,
		"liftkey": finding.LiftKey}
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range archive.Files {
			if text := inPrelude(t, string(f.Data)); strings.HasSuffix(f.Name, ".fixed") {
				all[len(all)-1].fixed = text
			} else {
				all = append(all, example{name: name + "/" + f.Name, kind: kinds[name], marked: text})
			}
		}
	}
	return all
}

// unmark returns text without its marks, and the repair of each pair of them.
func unmark(kind finding.RepairKind, file, marked string) (text string, repairs []finding.Repair) {
	var b strings.Builder
	var from, to []finding.Position
	at := finding.Position{File: file, Line: 1, Column: 1}
	for _, c := range marked {
		switch c {
		case '‹':
			from = append(from, at)
		case '›':
			to = append(to, at)
		case '\n':
			at.Line, at.Column = at.Line+1, 1
			b.WriteRune(c)
		default:
			n, _ := b.WriteRune(c)
			at.Column += n
		}
	}
	for i := range from {
		repairs = append(repairs, finding.Repair{Kind: kind, From: from[i], To: to[i]})
	}
	return b.String(), repairs
}

// findingOf returns a finding with a repair, about the first Stripe call that
// is on or below the line of the repair's To.
func findingOf(r finding.Repair, text string) finding.Finding {
	call := r.To
	for i, line := range strings.Split(text, "\n") {
		if at := stripeCall.FindStringIndex(line); at != nil && i+1 >= min(r.To.Line, r.From.Line) {
			if call.Line, call.Column = i+1, at[0]+1; call.Line >= r.To.Line {
				break
			}
		}
	}
	return finding.Finding{Repair: &r, Trace: []finding.Step{{Position: call}}}
}

var stripeCall = regexp.MustCompile(`(charge\.)?\bNew\(`)

// suggested returns the fixed text, or "" if there is no fix.
func suggested(r finding.Repair, text string) string {
	edit, ok := Suggest(findingOf(r, text), []byte(text))
	if !ok {
		return ""
	}
	return text[:edit.Start] + edit.Text + text[edit.End:]
}

type imports map[string]*types.Package

func (i imports) Import(path string) (*types.Package, error) { return i[path], nil }

// compiler returns a function that type-checks a file against the real stripe-go.
func compiler(t *testing.T) func(text string) error {
	t.Helper()
	pkgs, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes},
		"context", "errors", "fmt", "log", "math/rand", "strconv", "time",
		"github.com/stripe/stripe-go/v76", "github.com/stripe/stripe-go/v76/charge")
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatal("cannot load the prelude's imports:", err)
	}
	known := imports{}
	for _, p := range pkgs {
		known[p.PkgPath] = p.Types
	}
	return func(text string) error {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "", text, 0)
		if err == nil {
			_, err = (&types.Config{Importer: known}).Check("billing", fset, []*ast.File{file}, nil)
		}
		return err
	}
}

func TestSuggest(t *testing.T) {
	compile := compiler(t)
	saved := map[string]func(string) string{
		"plain":           func(s string) string { return s },
		"CRLF":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"byte-order mark": func(s string) string { return strings.Replace(s, "package", "\ufeffpackage", 1) },
	}
	for _, e := range examples(t) {
		t.Run(e.name, func(t *testing.T) {
			for form, save := range saved {
				text, repairs := unmark(e.kind, "a.go", save(e.marked))
				if err := compile(text); err != nil {
					t.Fatal("the case does not compile:", err)
				}
				got := suggested(repairs[0], text)
				if want := save(e.fixed); got != want {
					_, got, _ = strings.Cut(got, "func pay")
					_, want, _ = strings.Cut(want, "func pay")
					t.Fatalf("%s: got\n%s\nwant\n%s", form, got, want)
				}
			}
		})
	}
}

// statements yields the start of each line of pay.
func statements(text string) iter.Seq[finding.Position] {
	return func(yield func(finding.Position) bool) {
		before, _, _ := strings.Cut(text, "func pay")
		for line := strings.Count(before, "\n") + 1; line <= strings.Count(text, "\n")+1; line++ {
			if !yield(finding.Position{File: "a.go", Line: line}) {
				return
			}
		}
	}
}

// Whatever a repair points at, an edit compiles, is gofmt-clean and keeps every comment.
func TestAnyRepair(t *testing.T) {
	compile := compiler(t)
	edits := 0
	for _, e := range examples(t) {
		text, marked := unmark(e.kind, "a.go", e.marked)
		clean, _ := gofmt(text)
		for at := range statements(text) {
			for _, r := range []finding.Repair{
				{Kind: e.kind, From: at, To: marked[0].To},
				{Kind: e.kind, From: marked[0].From, To: at},
				{Kind: e.kind%finding.LiftKey + 1, From: at, To: marked[0].To},
			} {
				got := suggested(r, text)
				if got == "" {
					continue
				}
				edits++
				formatted, _ := gofmt(got)
				if err := compile(got); err != nil || clean == text && formatted != got ||
					strings.Count(got, "//") != strings.Count(text, "//") {
					t.Errorf("%s, %+v: %v\n%s", e.name, r, err, got)
				}
			}
		}
	}
	if edits == 0 {
		t.Error("no edit was checked")
	}
}

func TestUnformattedFile(t *testing.T) {
	const top = "package a\nfunc f( p P,id string ) {\n"
	for marked, want := range map[string]string{
		"  ›New( p )\r\n  ‹p.SetIdempotencyKey( id )\r\n}":   top + "  p.SetIdempotencyKey( id )\r\n  New( p )\r\n}",
		"›New(p); ‹p.SetIdempotencyKey(id)\n}":               "",
		"›New(p)\n‹p.SetIdempotencyKey(id) }":                "",
		"//line a.y:4\n›New(p)\n‹p.SetIdempotencyKey(id)\n}": "",
		"›New(p)\n‹p.SetIdempotencyKey(id)\n":                "",
	} {
		text, repairs := unmark(finding.MoveKey, "a.go", top+marked)
		if got := suggested(repairs[0], text); got != want {
			t.Errorf("%q becomes %q, want %q", marked, got, want)
		}
	}
}
