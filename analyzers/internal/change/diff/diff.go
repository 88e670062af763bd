// Package diff relates the lines of a base revision to those of the working tree.
//
// Lines are compared without their white space, so that indenting a block or
// changing line endings changes nothing. A line that leaves one place and turns
// up in another, in any file, has moved.
package diff

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A Diff holds the text of the files that differ between two trees.
type Diff struct {
	Old, New []*File // sorted by name

	oldRoot, newRoot string
	files            map[string]*File
	counterparts     map[string]string
	rewrites         map[Line]Line
}

// A File is one side of a file that differs. It is empty if that side lacks it.
type File struct {
	Name  string   // absolute
	Lines []string // without line breaks

	other *File    // the file of the same name on the other side
	words []string // each line as it is compared
	twins []Line   // for each line, the same one on the other side, if there is one
	moved []bool
}

// A Line is a line of a File. The zero Line is none.
type Line struct {
	File  *File
	Index int // from zero
}

// Trees compares the files with the given slash-separated names under two
// folders. A file that cannot be read counts as empty.
func Trees(oldRoot, newRoot string, names []string) *Diff {
	d := &Diff{
		oldRoot:      oldRoot,
		newRoot:      newRoot,
		files:        map[string]*File{},
		counterparts: map[string]string{},
		rewrites:     map[Line]Line{},
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		oldName, newName := filepath.Join(oldRoot, name), filepath.Join(newRoot, name)
		oldText, _ := os.ReadFile(oldName)
		newText, _ := os.ReadFile(newName)
		if string(oldText) == string(newText) {
			continue
		}
		before, after := newFile(oldName, string(oldText)), newFile(newName, string(newText))
		before.other, after.other = after, before
		align(before, after)
		d.Old, d.New = append(d.Old, before), append(d.New, after)
		d.files[oldName], d.files[newName] = before, after
	}
	findMoves(d.Old, d.New)
	return d
}

func newFile(name, text string) *File {
	f := &File{Name: name}
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		f.Lines = append(f.Lines, strings.TrimRight(line, "\r\n"))
		f.words = append(f.words, strings.Join(strings.Fields(line), " "))
	}
	f.twins, f.moved = make([]Line, len(f.Lines)), make([]bool, len(f.Lines))
	return f
}

// Line returns the line at a position of either tree, if its file differs.
func (d *Diff) Line(p finding.Position) (Line, bool) {
	line := Line{d.files[p.File], p.Line - 1}
	return line, line.exists()
}

// Counterpart returns the name that a file of the base has in the working tree,
// if it has not moved.
func (d *Diff) Counterpart(oldName string) string {
	name, ok := d.counterparts[oldName]
	if !ok {
		name = oldName // a dependency is the same on both sides
		if rest, ok := strings.CutPrefix(oldName, d.oldRoot+string(filepath.Separator)); ok {
			name = filepath.Join(d.newRoot, rest)
		}
		d.counterparts[oldName] = name
	}
	return name
}

// Same returns where a line of the base stands unchanged today, moved or not.
// Like Similar, it returns no column, and the zero Position for nowhere.
func (d *Diff) Same(old finding.Position) finding.Position {
	line, differs := d.Line(old)
	if !differs {
		return finding.Position{File: d.Counterpart(old.File), Line: old.Line}
	}
	return line.twin().row()
}

// Similar is like Same, but also follows a line that was edited where it stands.
func (d *Diff) Similar(old finding.Position) finding.Position {
	if line, differs := d.Line(old); differs && line.Changed() {
		return d.rewrite(line).row()
	}
	return d.Same(old)
}

// Scar returns the line of today's code that stands where a changed or moved line
// of the base stood: what it became, or else the next line of code. There is
// none if its file is gone.
func (d *Diff) Scar(old Line) (Line, bool) {
	if old.Changed() {
		if line := d.rewrite(old); line.exists() && line.IsCode() {
			return line, true
		}
	}
	start := old.gap(old.Changed() && len(old.File.other.Lines) == 0)
	if start.File == nil {
		return Line{}, false
	}
	for _, step := range []int{1, -1} {
		for line := start.plus(min(step, 0)); line.exists(); line = line.plus(step) {
			if line.IsCode() {
				return line, true
			}
		}
	}
	return Line{}, false
}

// All returns the lines of f.
func (f *File) All() []Line {
	lines := make([]Line, len(f.Lines))
	for i := range lines {
		lines[i] = Line{f, i}
	}
	return lines
}

// Text returns the line as it is written.
func (l Line) Text() string { return l.File.Lines[l.Index] }

// Changed reports whether the other tree lacks the line: it is added or removed.
func (l Line) Changed() bool { return l.twin().File == nil }

// Moved reports whether the other tree has the line in another place.
func (l Line) Moved() bool { return l.File.moved[l.Index] }

// IsCode reports whether the line is more than a comment of Go or SQL.
func (l Line) IsCode() bool {
	words := l.words()
	return words != "" && !strings.HasPrefix(words, "//") && !strings.HasPrefix(words, "--")
}

// Position returns where the line's text starts.
func (l Line) Position() finding.Position {
	p := l.row()
	p.Column = len(l.Text()) - len(strings.TrimLeft(l.Text(), " \t")) + 1
	return p
}

func (l Line) row() finding.Position {
	if l.File == nil {
		return finding.Position{}
	}
	return finding.Position{File: l.File.Name, Line: l.Index + 1}
}

func (l Line) exists() bool    { return l.File != nil && 0 <= l.Index && l.Index < len(l.File.Lines) }
func (l Line) plus(n int) Line { return Line{l.File, l.Index + n} }
func (l Line) twin() Line      { return l.File.twins[l.Index] }
func (l Line) words() string   { return l.File.words[l.Index] }
