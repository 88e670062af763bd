package report

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"unicode/utf8"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// fromRoot returns a file's path from the root of the repository, which is how
// a code host names it. A symbolic link may lead to either under another name.
func (r *Report) fromRoot(file string) string {
	path := Relative(r.Root, file)
	if filepath.IsLocal(path) {
		return path
	}
	root, rootErr := filepath.EvalSymlinks(r.Root)
	dir, dirErr := filepath.EvalSymlinks(filepath.Dir(file))
	if rootErr != nil || dirErr != nil {
		return path
	}
	return Relative(root, filepath.Join(dir, filepath.Base(file)))
}

// place returns "path:line", with the path from the root.
func (r *Report) place(p finding.Position) string {
	return fmt.Sprintf("%s:%d", r.fromRoot(p.File), p.Line)
}

// characterColumn returns p's column in characters, as code hosts count it. If
// the line cannot be read, the column in bytes is the best guess.
func characterColumn(p finding.Position) int {
	data, _ := os.ReadFile(p.File)
	number := 0
	for line := range bytes.Lines(data) {
		if number++; number == p.Line && 0 < p.Column && p.Column <= len(line) {
			return utf8.RuneCount(line[:p.Column-1]) + 1
		}
	}
	return p.Column
}
