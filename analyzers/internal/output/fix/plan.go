package fix

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/atomicfile"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A Plan is the fixes for one run's findings, not yet applied.
//
// A fix often mends other findings too, and moves those below it. So to print
// what is left after Apply, analyse again.
type Plan struct {
	Fixes    int // the distinct edits
	Deferred int // those left out because they overlap another; a second run finds them again

	files map[string]*file
}

type file struct {
	text  []byte
	edits []Edit
}

// Prepare plans the fixes for the findings that have one. It leaves alone the
// files that are not the user's to edit: vendored and read-only ones.
func Prepare(findings []finding.Finding) (*Plan, error) {
	p := &Plan{files: map[string]*file{}}
	type place struct {
		name string
		edit Edit
	}
	seen := map[place]bool{}
	for _, f := range findings {
		if f.Repair == nil || !isEditable(f.Repair.From.File) {
			continue
		}
		name := f.Repair.From.File
		target := p.files[name]
		if target == nil {
			text, err := os.ReadFile(name)
			if err != nil {
				return nil, err
			}
			target = &file{text: text}
		}
		edit, ok := Suggest(f, target.text)
		if !ok || seen[place{name, edit}] {
			continue
		}
		seen[place{name, edit}] = true
		if slices.ContainsFunc(target.edits, edit.touches) {
			p.Deferred++
			continue
		}
		p.Fixes++
		target.edits = append(target.edits, edit)
		p.files[name] = target
	}
	return p, nil
}

// touches counts neighbouring lines too, since each edit aligned them alone.
func (e Edit) touches(other Edit) bool { return e.Start <= other.End && other.Start <= e.End }

func isEditable(name string) bool {
	info, err := os.Stat(name)
	if err != nil || info.Mode()&0o200 == 0 || filepath.Ext(name) != ".go" {
		return false
	}
	const vendor = string(filepath.Separator) + "vendor" + string(filepath.Separator)
	module, _, ok := strings.Cut(name, vendor)
	if ok {
		_, err = os.Stat(module + vendor + "modules.txt")
	}
	return !ok || err != nil
}

func (f *file) fixed() []byte {
	var splices []splice
	for _, e := range f.edits {
		splices = append(splices, splice{e.Start, e.End, e.Text})
	}
	return []byte(applySplices(string(f.text), splices))
}

// Files returns the absolute names of the files that the plan changes, sorted.
func (p *Plan) Files() []string { return slices.Sorted(maps.Keys(p.files)) }

// Apply replaces each file in one step. If any has changed since Prepare, it
// replaces none.
func (p *Plan) Apply() error {
	for _, name := range p.Files() {
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		if !bytes.Equal(text, p.files[name].text) {
			return fmt.Errorf("%s changed during the run, so nothing was fixed; run again", name)
		}
	}
	for _, name := range p.Files() {
		if err := atomicfile.Write(name, p.files[name].fixed()); err != nil {
			return err
		}
	}
	return nil
}
