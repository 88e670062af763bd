package report

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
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
	return fmt.Sprintf("%s:%d", brief(r.fromRoot(p.File)), p.Line)
}

// Place returns "path:line" with the path from dir, or "" for the zero Position.
func Place(dir string, p finding.Position) string {
	if p.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", brief(Relative(dir, p.File)), p.Line)
}

var inModuleCache = regexp.MustCompile(`^(?:\.\./|\w:/).*/([^/]+@v\d[^/]*/.*)`)

// brief cuts from the path of a dependency's file the way to the module cache,
// which is long and differs between machines.
func brief(path string) string { return inModuleCache.ReplaceAllString(path, "$1") }

// columns holds the lines of the files that have been read, by name.
type columns map[string][][]byte

// of returns p's column in characters, as code hosts count it. If
// the line cannot be read, the column in bytes is the best guess.
func (c columns) of(p finding.Position) int {
	lines, ok := c[p.File]
	if !ok {
		data, _ := os.ReadFile(p.File)
		lines = slices.Collect(bytes.Lines(data))
		c[p.File] = lines
	}
	if 0 < p.Line && p.Line <= len(lines) && 0 < p.Column && p.Column <= len(lines[p.Line-1]) {
		return utf8.RuneCount(lines[p.Line-1][:p.Column-1]) + 1
	}
	return p.Column
}
