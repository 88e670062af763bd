package schema

import (
	"regexp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// scripts reads each file in its format.
func (f *Files) scripts() []script {
	var all []script
	for _, file := range f.all {
		text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(file.data))
		var edits []sqltext.Edit
		switch format := formatOf(file.name); {
		case file.unread || strings.Contains(text, "\x00"):
			if _, ordered := series(file.name); ordered {
				edits = []sqltext.Edit{{Op: sqltext.Unread, Table: sqltext.Gap}}
			}
		case format == hclFormat:
			edits = hclEdits(text)
		case format == entFormat:
			edits = entEdits(text)
		default:
			text = upward(text)
			edits = sqltext.Edits(text)
		}
		if len(edits) > 0 {
			all = append(all, script{file: file.name, named: file.named, edits: located(edits, file.name, text)})
		}
	}
	return all
}

func located(edits []sqltext.Edit, file, text string) []edit {
	starts := []int{0}
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	var all []edit
	for _, e := range edits {
		line, _ := slices.BinarySearch(starts, e.Offset+1)
		all = append(all, edit{e, finding.Position{File: file, Line: line, Column: e.Offset - starts[line-1] + 1}})
	}
	return all
}

var (
	// The markers of goose, sql-migrate, dbmate, tern and MyBatis, and a comment that is only the word.
	section = regexp.MustCompile(`(?i)^(?:--+|#)\s*(?:(?:\+goose\s+|\+migrate\s+|migrate:\s*)(up|down)\b|` +
		`\+?(up|down)(?: migration)?[\s:-]*$|create above / (drop) below|//\s*@(undo))`)
	delimiter = regexp.MustCompile(`(?i)^delimiter\s+(\S+)$`)
	copyData  = regexp.MustCompile(`(?i)^copy .* from stdin;$`)

	variable     = regexp.MustCompile(`\{\{.*?\}\}|\$\{\w+[^}\n]*\}`)
	mysqlComment = regexp.MustCompile(`(?s)/\*!\d*(.*?)\*/`)
)

// upward returns the SQL that a file runs on the way up. What is meant for the
// migration tool or the database's client is taken out, and lines keep their numbers.
func upward(text string) string {
	var b strings.Builder
	down, copying, end := false, false, ";"
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		switch marker := section.FindStringSubmatch(trimmed); {
		case copying:
			copying, line = trimmed != `\.`, "\n"
		case marker != nil:
			down, line = !strings.EqualFold(strings.Join(marker[1:], ""), "up"), ";\n"
		case down, strings.HasPrefix(trimmed, `\`), strings.HasPrefix(trimmed, "{{") &&
			strings.HasSuffix(trimmed, "}}"):
			line = "\n"
		case delimiter.MatchString(trimmed):
			end, line = strings.Fields(trimmed)[1], "\n"
		case end != ";" && strings.HasSuffix(trimmed, end):
			line = line[:strings.LastIndex(line, end)] + ";\n"
		default:
			copying = copyData.MatchString(trimmed)
		}
		b.WriteString(line)
	}
	text = b.String()
	if strings.Contains(text, "{") {
		text = variable.ReplaceAllString(text, sqltext.Gap)
	}
	return mysqlComment.ReplaceAllString(text, " $1 ") // mysqldump's, which MySQL runs
}
