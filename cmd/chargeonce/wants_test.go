package main

import (
	"cmp"
	"go/format"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The syntax of a want comment.
const (
	wantPrefix  = "// want "
	separator   = "; "
	noPayment   = "no payment"
	commandOnly = " (command only)"
	vetOnly     = " (vet only)"
)

// A line is a place in a fixture module. Its file has forward slashes.
type line struct {
	File string
	Line int
}

func compareLines(a, b line) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
}

// terms holds what is said of each line, sorted and without repeats, findings first.
type terms map[line][]string

func termsOf(found []result) terms {
	ts := terms{}
	for _, r := range found {
		ts.add(line{r.File, r.Line}, r.Severity+" "+r.Rule)
	}
	return ts
}

func isFinding(term string) bool {
	return strings.HasPrefix(term, "error ") || strings.HasPrefix(term, "warning ")
}

func (ts terms) add(at line, term string) {
	order := func(term string) string {
		if isFinding(term) {
			return "0" + term
		}
		return term
	}
	ts[at] = append(ts[at], term)
	slices.SortFunc(ts[at], func(a, b string) int { return cmp.Compare(order(a), order(b)) })
	ts[at] = slices.Compact(ts[at])
}

// compareVet marks the findings on which go vet and the command disagree.
func (ts terms) compareVet(vet terms) {
	for at, found := range vet {
		for _, term := range found {
			if !slices.Contains(ts[at], term) {
				ts.add(at, term+vetOnly)
			}
		}
	}
	for at, found := range ts {
		for i, term := range found {
			if isFinding(term) && !strings.HasSuffix(term, vetOnly) && !slices.Contains(vet[at], term) {
				found[i] += commandOnly
			}
		}
	}
}

// assumeVet is compareVet for a run without go vet, which is taken to disagree just where want says so.
func (ts terms) assumeVet(want terms) {
	for at, wanted := range want {
		for _, term := range wanted {
			if strings.HasSuffix(term, vetOnly) {
				ts.add(at, term)
			} else if i := slices.Index(ts[at], strings.TrimSuffix(term, commandOnly)); i >= 0 {
				ts[at][i] = term
			}
		}
	}
}

// confirmNoPayment grants "no payment" to the lines that ask for it and that no
// flow reaches. A read, or an update with no key, has no flow to say so.
func (ts terms) confirmNoPayment(want terms) {
	for at, wanted := range want {
		if slices.Contains(wanted, noPayment) && len(ts[at]) == 0 {
			ts.add(at, noPayment)
		}
	}
}

// files returns the Go files of the module's cases.
func (m fixtureModule) files(t *testing.T) []string {
	var files []string
	err := fs.WalkDir(os.DirFS(string(m)), ".", func(file string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(file, ".go") && strings.Count(file, "/") >= 2 {
			files = append(files, file)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("%d files in %s: %v", len(files), m, err)
	}
	return files
}

func (m fixtureModule) readLines(t *testing.T, file string) []string {
	return strings.Split(readFile(t, filepath.Join(string(m), file)), "\n")
}

// cutWant splits a line at its want comment, which follows code and so is never a case's description.
func cutWant(text string) (code, comment string, found bool) {
	return strings.Cut(text, " "+wantPrefix)
}

func (m fixtureModule) readWants(t *testing.T) terms {
	want := terms{}
	for _, file := range m.files(t) {
		for i, text := range m.readLines(t, file) {
			if _, comment, found := cutWant(text); found {
				for term := range strings.SplitSeq(comment, separator) {
					want.add(line{file, i + 1}, term)
				}
			}
		}
	}
	return want
}

// writeWants makes the want comments of the chosen cases say what ts does.
func (m fixtureModule) writeWants(t *testing.T, ts terms, chosen func(name string) bool) {
	for _, file := range m.files(t) {
		if !chosen(caseOf(file)) {
			continue
		}
		lines := m.readLines(t, file)
		before := slices.Clone(lines)
		for i := range lines {
			lines[i], _, _ = cutWant(lines[i])
			if said := ts[line{file, i + 1}]; len(said) > 0 {
				lines[i] += " " + wantPrefix + strings.Join(said, separator)
			}
		}
		if slices.Equal(lines, before) {
			continue
		}
		text, err := format.Source([]byte(strings.Join(lines, "\n")))
		if err == nil {
			err = os.WriteFile(filepath.Join(string(m), file), text, 0o666)
		}
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
	}
}
