package fix

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/chargeonce/chargeonce/analyzers/internal/output/secret"
)

// Diff prints the plan as a unified diff, which "patch -p1" applies in dir. It
// quotes no line that holds a secret, and returns notes on what that has cost.
func (p *Plan) Diff(w io.Writer, dir string) (notes []string, err error) {
	for _, name := range p.Files() {
		path, err := filepath.Rel(dir, name)
		if err != nil {
			return nil, err
		}
		path = filepath.ToSlash(path)
		f := *p.files[name]
		f.edits = slices.DeleteFunc(slices.Clone(f.edits), f.changesSecret)
		if len(f.edits) < len(p.files[name].edits) {
			notes = append(notes,
				"the patch leaves out a fix of "+path+" that changes a line with a secret; -fix makes it")
		}
		hunks, isBare := hunks(string(f.text), string(f.fixed()))
		if isBare {
			notes = append(notes, "a line with a secret follows a fix of "+path+
				", so the patch has no context there; apply it with patch -p1 or git apply --unidiff-zero")
		}
		if hunks == "" {
			continue
		}
		before, after := diffName("a", path), diffName("b", path)
		if _, err := fmt.Fprintf(w, "diff %s %s\n--- %[1]s\n+++ %[2]s\n%s", before, after, hunks); err != nil {
			return nil, err
		}
	}
	return notes, nil
}

func (f *file) changesSecret(e Edit) bool {
	_, before := splitAtSecrets(string(f.text[e.Start:e.End]))
	_, after := splitAtSecrets(e.Text)
	return !slices.Equal(before, after)
}

// splitAtSecrets returns the lines that hold a secret, and the n+1 stretches around them.
func splitAtSecrets(text string) (stretches, secrets []string) {
	start, end := 0, 0
	isSecret := false
	for line := range strings.Lines(text) {
		// gofmt breaks a long sum of literals after the +.
		if isSecret = isSecret && strings.HasSuffix(strings.TrimSpace(text[:end]), "+") || secret.In(line); isSecret {
			stretches, secrets = append(stretches, text[start:end]), append(secrets, line)
			start = end + len(line)
		}
		end += len(line)
	}
	return append(stretches, text[start:]), secrets
}

// hunks compares two texts that have the same secret lines. It compares each
// stretch between those by itself, so that no hunk reaches over one. isBare says
// that a hunk ends with no context, which git takes for the end of the file.
func hunks(before, after string) (text string, isBare bool) {
	old, _ := splitAtSecrets(before)
	fixed, _ := splitAtSecrets(after)
	var b strings.Builder
	oldLine, newLine := 0, 0
	for i := range old {
		for _, h := range parseHunks(diff.Diff("", []byte(old[i]), "", []byte(fixed[i]))) {
			h.oldStart += oldLine
			h.newStart += newLine
			if i < len(old)-1 {
				isBare = h.balance() == 0 || isBare
			}
			h.write(&b)
		}
		oldLine += strings.Count(old[i], "\n") + 1
		newLine += strings.Count(fixed[i], "\n") + 1
	}
	return b.String(), isBare
}

// A hunk is a run of a diff's lines, with the number of lines above it in each text.
type hunk struct {
	oldStart, newStart int
	lines              []string
}

func parseHunks(patch []byte) []*hunk {
	var all []*hunk
	for line := range strings.Lines(string(patch)) {
		var h hunk
		var oldCount, newCount int
		if _, err := fmt.Sscanf(line, "@@ -%d,%d +%d,%d @@", &h.oldStart, &oldCount, &h.newStart,
			&newCount); err == nil {
			h.oldStart -= min(oldCount, 1)
			h.newStart -= min(newCount, 1)
			all = append(all, &h)
		} else if len(all) > 0 {
			all[len(all)-1].lines = append(all[len(all)-1].lines, line)
		}
	}
	return all
}

// balance leaves no more context above the change than below it, since patch
// takes less below for the end of the file. It returns the number of lines below.
func (h *hunk) balance() int {
	isChange := func(line string) bool { return line[0] != ' ' }
	below := 0
	for !isChange(h.lines[len(h.lines)-1-below]) {
		below++
	}
	extra := max(slices.IndexFunc(h.lines, isChange)-below, 0)
	h.lines, h.oldStart, h.newStart = h.lines[extra:], h.oldStart+extra, h.newStart+extra
	return below
}

func (h *hunk) write(b *strings.Builder) {
	span := func(start int, mark byte) string {
		count := 0
		for _, line := range h.lines {
			if line[0] == ' ' || line[0] == mark {
				count++
			}
		}
		return fmt.Sprintf("%c%d,%d", mark, start+min(count, 1), count)
	}
	fmt.Fprintf(b, "@@ %s %s @@\n%s", span(h.oldStart, '-'), span(h.newStart, '+'), strings.Join(h.lines, ""))
}

// diffName quotes a name that git and patch could not otherwise read.
func diffName(side, path string) string {
	name := side + "/" + path
	var quoted strings.Builder
	for _, c := range []byte(name) {
		if c < ' ' || c == '"' || c == '\\' || c == 0x7f {
			fmt.Fprintf(&quoted, `\%03o`, c)
		} else {
			quoted.WriteByte(c)
		}
	}
	if quoted.String() == name && !strings.Contains(name, " ") {
		return name
	}
	return `"` + quoted.String() + `"`
}
