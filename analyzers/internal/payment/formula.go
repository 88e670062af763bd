package payment

import (
	"slices"
	"strings"
)

// A Pattern is one text that a key may be, in a form that can be compared with that
// of another revision.
type Pattern struct {
	// Skeleton is its constants, and the functions and formats that reshape its
	// values, with "{}" for each value: "order/{}", "hex.EncodeToString({})".
	Skeleton string
	Holes    [][]Source // what each of those values is made from
	// Loose says that it is joined in an order that the code does not show, as in a
	// loop, so that only its sources can be compared.
	Loose bool
}

// Within reports whether p is what is left of q when some of q's values are empty,
// as the getter of a nil message makes them.
func (p Pattern) Within(q Pattern) bool {
	bare := func(p Pattern) string { return strings.ReplaceAll(p.Skeleton, "{}", "") }
	return len(p.Holes) < len(q.Holes) && bare(p) == bare(q)
}

// A Source lists the names that one value is known by: its own, its place in its
// struct or table, and so on. A refactoring changes some of them, and another
// value has none of them.
type Source []string

// Same reports whether two sources share a name.
func (s Source) Same(other Source) bool {
	return slices.ContainsFunc(s, func(name string) bool { return slices.Contains(other, name) })
}

// EntryName is the name that a Source has for a header, variable or parameter of a route.
func EntryName(entry string) string { return "entry " + entry }
