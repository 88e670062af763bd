package report

import (
	"strings"
	"unicode/utf8"
)

// A Row is one labelled line of evidence, with its place at the right.
type Row struct{ Label, Text, Place string }

// maxText is the width at which a row's text is wrapped. With the label and a
// short path, a row then fits in 120 columns.
const maxText = 76

// WriteRows prints rows indented and in columns. A label that repeats is left out.
func WriteRows(b *strings.Builder, rows []Row) {
	writeRows(b, rows, func(text string) string { return text })
}

func writeRows(b *strings.Builder, rows []Row, dim func(string) string) {
	labelWidth, textWidth := 0, 0
	wrapped := make([][]string, len(rows))
	for i, row := range rows {
		wrapped[i] = wrap(Printable(row.Text), maxText)
		labelWidth = max(labelWidth, utf8.RuneCountInString(row.Label))
		if row.Place != "" {
			textWidth = max(textWidth, min(utf8.RuneCountInString(wrapped[i][0]), maxText))
		}
	}
	for i, row := range rows {
		label := row.Label
		if i > 0 && rows[i-1].Label == label {
			label = ""
		}
		for n, text := range wrapped[i] {
			if n > 0 {
				label, text = "", "  "+text
			} else if row.Place != "" {
				text = Pad(text, textWidth) + "  " + dim(Printable(row.Place))
			}
			b.WriteString("    " + dim(Pad(label, labelWidth)) + "  " + text + "\n")
		}
	}
}

// Pad adds spaces to text until it has so many characters.
func Pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-utf8.RuneCountInString(text), 0))
}

// wrap breaks text at spaces. It returns at least one line.
func wrap(text string, width int) []string {
	var lines []string
	for word := range strings.SplitSeq(text, " ") {
		if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
