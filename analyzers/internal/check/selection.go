package check

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A selection picks the findings that concern some files: those whose trace
// touches one, and those in another module whose Stripe call one leads to, since
// no pattern of the user's would match a shared library.
type selection struct {
	selected func(file string) bool
	entries  map[finding.Position]string // for a Stripe call, a selected file that leads to it
}

func newSelection(paths []*payment.Flow, selected func(string) bool) selection {
	s := selection{selected, map[finding.Position]string{}}
	for _, path := range paths {
		if file := s.entry(path); file != "" {
			s.entries[path.Call.Position] = file
		}
	}
	return s
}

// entry returns a selected file on a path, or "" if there is none.
func (s selection) entry(path *payment.Flow) string {
	if i := slices.IndexFunc(path.Route, s.touches); i >= 0 {
		return path.Route[i].File
	}
	if s.selected(path.Call.File) {
		return path.Call.File
	}
	return ""
}

func (s selection) touches(step finding.Step) bool { return s.selected(step.File) }

func (s selection) holds(f finding.Finding) bool {
	if s.selected(f.File) || slices.ContainsFunc(f.Trace, s.touches) {
		return true
	}
	if len(f.Trace) == 0 {
		return false
	}
	entry, reached := s.entries[f.Trace[len(f.Trace)-1].Position]
	return reached && moduleRoot(entry) != moduleRoot(f.File)
}

// moduleRoot returns the folder of a file's go.mod, or the vendor folder that holds it.
func moduleRoot(file string) string {
	for dir := filepath.Dir(file); ; dir = filepath.Dir(dir) {
		_, err := os.Stat(filepath.Join(dir, "go.mod"))
		if err == nil || filepath.Base(dir) == "vendor" || dir == filepath.Dir(dir) {
			return dir
		}
	}
}
