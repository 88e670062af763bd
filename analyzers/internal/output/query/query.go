// Package query finds where the user writes the SQL that sqlc has copied into Go
// code, so that a report can point at the line to edit.
package query

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// Locate sets Source in each guard of flows whose query it finds below root. sqlc
// turns the queries of NAME.sql into NAME.sql.go.
func Locate(root string, flows []*payment.Flow) {
	guards := map[string][]*payment.Guard{} // by the name of the SQL file
	add := func(g *payment.Guard) {
		name := strings.TrimSuffix(filepath.Base(g.File), ".go")
		if g.Query != "" && strings.HasSuffix(name, ".sql") {
			guards[name] = append(guards[name], g)
		}
	}
	for _, flow := range flows {
		for i := range flow.Defences {
			add(&flow.Defences[i].Guard)
		}
		for i := range flow.Misses {
			add(&flow.Misses[i].Guard)
		}
	}
	if len(guards) == 0 {
		return
	}

	// What cannot be read is passed over: its guards are then cited in the Go code.
	_ = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && file != root && isForeign(entry.Name()) {
			return fs.SkipDir
		}
		if wanted := guards[entry.Name()]; len(wanted) > 0 && entry.Type().IsRegular() {
			locateIn(file, wanted)
		}
		return nil
	})
}

func isForeign(folder string) bool {
	return strings.HasPrefix(folder, ".") || slices.Contains([]string{"vendor", "node_modules", "testdata"}, folder)
}

var header = regexp.MustCompile(`(?:--|/\*|#)\s*name:\s*(\w+)`)

// locateIn gives guards their lines in a file, unless a nearer file has them too.
func locateIn(file string, guards []*payment.Guard) {
	text, _ := os.ReadFile(file)
	lines := map[string]int{}
	for i, line := range slices.Collect(bytes.Lines(text)) {
		if match := header.FindSubmatch(line); match != nil {
			lines[string(match[1])] = i + 1
		}
	}
	for _, g := range guards {
		isNearest := g.Source.File == "" || steps(g.File, file) < steps(g.File, g.Source.File)
		if line := lines[g.Query]; line > 0 && isNearest {
			g.Source = finding.Position{File: file, Line: line, Column: 1}
		}
	}
}

// steps counts the folders that one must leave to get from a file to another.
func steps(from, to string) int {
	path, _ := filepath.Rel(from, to)
	return strings.Count(path, ".."+string(filepath.Separator))
}
