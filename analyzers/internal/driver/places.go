package driver

import (
	"go/token"
	"os"

	"golang.org/x/tools/go/analysis"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// places turns positions back into those of a pass's file set.
type places struct {
	fset     *token.FileSet
	files    map[string]*token.File
	fallback token.Pos // for what has no position
}

func newPlaces(pass *analysis.Pass, fallback token.Pos) *places {
	p := &places{pass.Fset, map[string]*token.File{}, fallback}
	for _, syntax := range pass.Files {
		file := pass.Fset.File(syntax.FileStart)
		p.files[file.Name()] = file
	}
	return p
}

func (p *places) find(at finding.Position) token.Pos {
	if at.File == "" || at.Line < 1 {
		return p.fallback
	}
	column := max(at.Column, 1)
	if file := p.file(at.File); file != nil && at.Line <= file.LineCount() {
		pos := file.LineStart(at.Line) + token.Pos(column-1)
		if got := file.Position(pos); got.Filename == at.File && got.Line == at.Line {
			return pos
		}
	}
	// A //line directive names a place that does not exist, or a sandbox hides
	// the file. A stand-in of one byte still prints as the right place.
	file := p.fset.AddFile(at.File, -1, 1)
	file.AddLineColumnInfo(0, at.File, at.Line, column)
	return file.Pos(0)
}

// file adds another package's file to the set anew. The one that is there may
// come from export data, which keeps no columns.
func (p *places) file(name string) *token.File {
	file, ok := p.files[name]
	if !ok {
		if content, err := os.ReadFile(name); err == nil {
			file = p.fset.AddFile(name, -1, len(content))
			file.SetLinesForContent(content)
		}
		p.files[name] = file
	}
	return file
}
