package schema

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A place is where some tables are declared.
type place struct {
	dir    string
	home   string // the folder of the service: dir without a tail such as internal/db/migrations
	module string // the folder of the Go module that holds dir, if any
	named  bool   // the configuration names it
}

func newPlace(dir string, modules []string) place {
	p := place{dir: dir, home: dir}
	for _, module := range modules {
		if holds(module, dir) && len(module) > len(p.module) {
			p.module = module
		}
	}
	for p.home != p.module && isSchemaFolder(filepath.Base(p.home)) {
		p.home = filepath.Dir(p.home)
	}
	return p
}

var (
	schemaFolder = regexp.MustCompile(`(?i)migrat|^(schemas?|sqlc?|ddl|db|databases?|data|stor(e|age)|repo(sitory)?|models?|` +
		`ent|init|scripts|configs?|internal|pkg|pg|postgres(ql)?|mysql|sqlite3?|prisma|supabase|changelogs?|versions)$`)
	testFolder = regexp.MustCompile(`(?i)^(test.*|.*[^an]test|.*[-_]tests|e2e|fixtures?|examples?|mocks?)$`)
	version    = regexp.MustCompile(`^[vVmM]?\d`)
)

func isSchemaFolder(name string) bool { return schemaFolder.MatchString(name) }

// isVersion reports whether a name starts with a number, as 0007_tolls.sql and V7__tolls.sql do.
func isVersion(name string) bool { return version.MatchString(name) }

func parts(dir string) []string { return strings.Split(filepath.ToSlash(dir), "/") }

// shared counts the leading folders that two paths have in common.
func shared(a, b string) int {
	x, y := parts(a), parts(b)
	n := 0
	for n < len(x) && n < len(y) && x[n] == y[n] {
		n++
	}
	return n
}

func holds(outer, inner string) bool { return shared(outer, inner) == len(parts(outer)) }

// isForTests reports whether the way from dir to p leads into a folder for tests.
func (p place) isForTests(dir string) bool {
	return !p.named && slices.ContainsFunc(parts(p.dir)[shared(p.dir, dir):], testFolder.MatchString)
}

// isForeign reports whether p may well describe another database than that of the code in dir.
func (p place) isForeign(dir string) bool {
	return p.isForTests(dir) || !p.named && p.module != "" && !holds(p.module, dir)
}

// closest returns those of some items whose place is the nearest to dir.
func closest[T any](items []T, placeOf func(T) place, dir string) []T {
	rank := func(p place) []int {
		return []int{count(p.named), count(!p.isForeign(dir)), shared(p.home, dir), count(holds(p.home, dir))}
	}
	var best []T
	var bestRank []int
	for _, item := range items {
		switch r := rank(placeOf(item)); slices.Compare(r, bestRank) {
		case 1:
			best, bestRank = []T{item}, r
		case 0:
			best = append(best, item)
		}
	}
	return best
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// nearest returns the table that the definitions nearest to dir describe, or nil if there are none.
func nearest(all []*definition, dir string) *Table {
	all = closest(all, func(d *definition) place { return d.set.place }, dir)
	if len(all) == 0 {
		return nil
	}
	// Migrations come first, since a dump or a generated file may be out of date.
	slices.SortStableFunc(all, func(a, b *definition) int { return count(b.set.ordered) - count(a.set.ordered) })
	first := all[0]
	t := first.clone()
	t.Partial = t.Partial || first.set.isForeign(dir)
	for _, d := range all[1:] {
		if d.set.home == first.set.home && d.isIn(first.namespace) {
			t.include(&d.Table)
			continue
		}
		// The code may mean either of two tables, so only what both have is sure.
		before := len(t.Unique)
		t.Unique = slices.DeleteFunc(t.Unique, func(index Index) bool { return !hasKey(d.Unique, index) })
		hasMore := slices.ContainsFunc(d.Unique, func(index Index) bool { return !hasKey(t.Unique, index) })
		t.Partial = t.Partial || d.Partial || hasMore || len(t.Unique) < before
		t.include(&Table{Columns: d.Columns, Edits: d.Edits})
	}
	return t
}

// compareVersions orders file names with the numbers in them taken as numbers,
// so that 9_a comes before 10_b, and V1__a before V1_1__b.
func compareVersions(a, b string) int {
	for a != "" && b != "" {
		x, y := leadingDigits(a), leadingDigits(b)
		if x == "" || y == "" {
			if order := cmp.Compare(sortKey(a), sortKey(b)); order != 0 {
				return order
			}
			a, b = a[1:], b[1:]
			continue
		}
		a, b = a[len(x):], b[len(y):]
		x, y = strings.TrimLeft(x, "0"), strings.TrimLeft(y, "0")
		if order := cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y)); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(a), len(b))
}

func leadingDigits(s string) string { return s[:len(s)-len(strings.TrimLeft(s, "0123456789"))] }

// sortKey puts the "__" that ends a Flyway version before anything that continues one.
func sortKey(s string) byte {
	if strings.HasPrefix(s, "__") {
		return 0
	}
	return s[0]
}
