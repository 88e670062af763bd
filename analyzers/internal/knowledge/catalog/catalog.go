// Package catalog holds all that the suite knows about libraries, as rows that
// give a symbol a role.
//
// A row names the type that declares a member, never an alias of it or a type
// that embeds it. Its import path has no major version unless it holds for that
// version only. The module testdata/conformance checks each row against the
// library itself.
package catalog

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Row gives a role to members of a type, or to package-level declarations if
// Type is empty. With no Names, it gives the role to the type itself.
type Row struct {
	Package string
	Type    string
	Names   []string
	Role    Role
}

// Wildcard is the name that stands for each function and method of the row's
// package or type that no row names.
const Wildcard = "*"

// Symbols returns the symbols that r speaks of.
func (r Row) Symbols() []digest.Symbol {
	if len(r.Names) == 0 {
		return []digest.Symbol{digest.NewSymbol(r.Package, "", r.Type)}
	}
	symbols := make([]digest.Symbol, len(r.Names))
	for i, name := range r.Names {
		symbols[i] = digest.NewSymbol(r.Package, r.Type, name)
	}
	return symbols
}

// A Catalog finds the roles of symbols. It never changes, so goroutines may share it.
type Catalog struct {
	rows     []Row
	builtIn  map[string]members // by import path
	declared map[digest.Symbol][]Role
	provider Provider
	writes   map[[2]string]Write // by resource and action
}

// members holds the roles in one package, by type and name.
type members map[[2]string][]Role

// New returns the built-in catalog with the user's own rows added. Those hold
// for their exact import path, and hide the built-in roles of their symbols.
func New(extra ...Row) *Catalog {
	c := &Catalog{
		builtIn:  map[string]members{},
		declared: map[digest.Symbol][]Role{},
		provider: Stripe(),
		writes:   knownWrites(),
	}
	for _, library := range Libraries() {
		c.rows = append(c.rows, library.Rows...)
	}
	for _, row := range c.rows {
		m := c.builtIn[row.Package]
		if m == nil {
			m = members{}
			c.builtIn[row.Package] = m
		}
		if len(row.Names) == 0 {
			m.add("", row.Type, row.Role)
		}
		for _, name := range row.Names {
			m.add(row.Type, name, row.Role)
		}
	}
	for _, row := range extra {
		for _, s := range row.Symbols() {
			c.declared[s] = append(c.declared[s], row.Role)
		}
	}
	c.rows = append(c.rows, extra...)
	return c
}

func (m members) add(owner, name string, role Role) {
	key := [2]string{owner, name}
	m[key] = append(m[key], role)
}

// Rows returns the built-in rows and then the user's. The roles that stripe-go's
// symbols get from their structure have none.
func (c *Catalog) Rows() []Row { return slices.Clone(c.rows) }

// Find returns the role of type R that s has.
func Find[R Role](c *Catalog, s digest.Symbol) (R, bool) {
	roles, _ := c.roles(s)
	for _, role := range roles {
		if r, ok := role.(R); ok {
			return r, true
		}
	}
	var none R
	return none, false
}

// Settings returns the Setting roles of s. It is the one role that a symbol may have several of.
func (c *Catalog) Settings(s digest.Symbol) []Setting {
	var settings []Setting
	roles, _ := c.roles(s)
	for _, role := range roles {
		if setting, ok := role.(Setting); ok {
			settings = append(settings, setting)
		}
	}
	return settings
}

// Knows reports whether s has a role other than through a wildcard.
func (c *Catalog) Knows(s digest.Symbol) bool {
	_, named := c.roles(s)
	return named
}

// Covers reports whether enough is known of a package that its code need not be read:
// the built-in rows speak of it, or it only ever runs a function once.
func (c *Catalog) Covers(path string) bool {
	general := Unversioned(path)
	return c.builtIn[path] != nil || c.builtIn[general] != nil || runsOnce(general)
}

// runsOnce reports whether a package is a common one that parses a command line, starts
// goroutines, breaks a circuit or traces.
func runsOnce(path string) bool {
	switch path {
	case "github.com/spf13/cobra", "github.com/urfave/cli", "github.com/alecthomas/kong",
		"github.com/alecthomas/kingpin", "github.com/peterbourgon/ff/ffcli", "golang.org/x/sync/errgroup",
		"github.com/oklog/run", "github.com/sourcegraph/conc", "github.com/sourcegraph/conc/pool",
		"github.com/bytedance/gopkg/util/gopool", "github.com/panjf2000/ants", "github.com/alitto/pond",
		"github.com/sony/gobreaker", "go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp":
		return true
	}
	return false
}

// IsDeclared reports whether one of the user's own rows names s.
func (c *Catalog) IsDeclared(s digest.Symbol) bool { return c.declared[s] != nil }

// roles returns the roles of s from the most specific place that has any.
func (c *Catalog) roles(s digest.Symbol) (roles []Role, named bool) {
	if roles := c.declared[s]; roles != nil {
		return roles, true
	}
	path, owner, name := s.Split()
	exact, general := c.builtIn[path], members(nil)
	if before, after, ok := cutMajor(path); ok {
		var buf [128]byte // keeps the joined path off the heap
		general = c.builtIn[string(append(append(buf[:0], before...), after...))]
	}
	find := func(owner, name string) []Role {
		if roles := exact[[2]string{owner, name}]; roles != nil {
			return roles
		}
		return general[[2]string{owner, name}]
	}
	if roles := find(owner, name); roles != nil {
		return roles, true
	}
	if IsStripe(path) {
		if role := c.stripeRole(path, owner, name); role != nil {
			return []Role{role}, true
		}
		return []Role{External{}}, false
	}
	if roles := find(owner, Wildcard); roles != nil {
		return roles, false
	}
	return find("", Wildcard), false
}

// Unversioned returns an import path without its major version.
func Unversioned(path string) string {
	before, after, _ := cutMajor(path)
	return before + after
}

// cutMajor slices path around its first element of the form /vN.
func cutMajor(path string) (before, after string, found bool) {
	for from := 0; ; {
		i := strings.Index(path[from:], "/v")
		if i < 0 {
			return path, "", false
		}
		from += i + len("/v")
		rest := strings.TrimLeft(path[from:], "0123456789")
		if len(rest) < len(path[from:]) && (rest == "" || rest[0] == '/') {
			return path[:from-len("/v")], rest, true
		}
	}
}
