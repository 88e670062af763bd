package cause

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/diff"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A subject is what a guard works on in a database.
type subject struct {
	query, table string
	index        finding.Position
}

// sqlEdits holds the first edit of each kind that concerns a subject.
type sqlEdits struct {
	dropsIndex  finding.Position // a statement that drops its unique index by name
	query       finding.Position // in the statement of its name, or in one that wrote to its table
	altersTable finding.Position // a statement that drops something of its table's
	usesTable   finding.Position // in any statement that names its table
}

var (
	indexName = regexp.MustCompile(
		`(?i)\b(?:index|constraint|key)\s+(?:concurrently\s+)?(?:if\s+not\s+exists\s+)?\W?(\w+)`)
	drop      = regexp.MustCompile(`(?i)\bdrop\b`)
	write     = regexp.MustCompile(`(?i)\b(?:insert|update|delete|merge)\s`)
	queryName = regexp.MustCompile(`(?i)^\s*(?:--|/\*|#)\s*name:`)
	// downMarker starts the half of a migration that undoes it, for goose, sql-migrate and dbmate.
	downMarker = regexp.MustCompile(`(?i)^\s*--\s*(?:\+goose\s+|\+migrate\s+|migrate:)down\b`)
)

// statements splits an SQL file at the lines that end a statement or name the
// next. That is rough, but it only has to tell which statement an edit is in.
func statements(file *diff.File) []span {
	if strings.HasSuffix(strings.ToLower(file.Name), "down.sql") {
		return nil
	}
	var all []span
	start := 0
	end := func(last int) {
		if last >= start {
			all, start = append(all, span{start, last}), last+1
		}
	}
	for i, line := range file.Lines {
		if downMarker.MatchString(line) {
			end(i - 1)
			return all
		}
		if queryName.MatchString(line) {
			end(i - 1)
		}
		if code, _, _ := strings.Cut(line, "--"); strings.Contains(code, ";") {
			end(i)
		}
	}
	end(len(file.Lines) - 1)
	return all
}

// sql returns the edits, in SQL files and in Go strings, that concern a guard of the base.
func (f *Finder) sql(g payment.Guard) sqlEdits {
	s := subject{g.Query, g.Table, g.Index}
	edits, ok := f.inSQL[s]
	if !ok && s != (subject{}) {
		edits = f.searchSQL(s)
		f.inSQL[s] = edits
	}
	return edits
}

func (f *Finder) searchSQL(s subject) sqlEdits {
	table := s.table[strings.LastIndex(s.table, ".")+1:]
	namesQuery := mention(`name:\s*`, s.query, `\b`)
	namesTable := mention(`\b`, table, `\b`)
	namesIndex := mention(`\b`, f.indexName(s.index), `\b`)
	// An index that the database names starts with its table's name.
	namesPartOfTable := mention(`\b`, table, `(?:\b|_)`)

	var edits sqlEdits
	for _, file := range slices.Concat(f.diff.Old, f.diff.New) {
		if !strings.HasSuffix(strings.ToLower(file.Name), ".sql") && !strings.HasSuffix(file.Name, ".go") {
			continue
		}
		o := f.outline(file)
		for _, statement := range o.texts {
			at := f.nearest(diff.Line{File: file, Index: statement.first}, statement, diff.Line.Changed)
			if at.File == "" {
				continue
			}
			text := strings.Join(file.Lines[statement.first:statement.last+1], "\n")
			drops := o.current && drop.MatchString(text)
			unnamedWrite := s.query == "" && !o.current && write.MatchString(text)
			note := func(into *finding.Position, concerns bool) {
				if concerns && into.File == "" {
					*into = at
				}
			}
			note(&edits.dropsIndex, drops && namesIndex(text))
			note(&edits.query, namesQuery(text) || unnamedWrite && namesTable(text))
			note(&edits.altersTable, drops && namesPartOfTable(text))
			note(&edits.usesTable, namesTable(text))
		}
	}
	return edits
}

// mention returns a test for a name between two patterns. No text has an empty name.
func mention(before, name, after string) func(string) bool {
	if name == "" {
		return func(string) bool { return false }
	}
	return regexp.MustCompile("(?i)" + before + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + after).MatchString
}

// indexName returns the name of the index that the base declares at a position, or "".
func (f *Finder) indexName(p finding.Position) string {
	var text string
	if line, ok := f.diff.Line(p); ok {
		text = line.Text()
	} else if data, err := os.ReadFile(f.diff.Counterpart(p.File)); err == nil {
		if lines := strings.Split(string(data), "\n"); 0 < p.Line && p.Line <= len(lines) {
			text = lines[p.Line-1]
		}
	}
	m := indexName.FindStringSubmatch(text)
	if m == nil || slices.Contains([]string{"on", "default", "not", "references"}, strings.ToLower(m[1])) {
		return ""
	}
	return m[1]
}
