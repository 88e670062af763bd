package revision

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A snapshot is a copy of a commit in a temporary folder.
type snapshot struct {
	repo  repository
	temp  string
	top   string   // stands for the repository's top folder, inside temp
	files *os.Root // temp, which no name or link in a commit can lead a write out of
	notes []string

	sources []string // as Folder.Sources returns them
	modules []string // the copies of go.mod files
}

func newSnapshot(repo repository, temp string) (*snapshot, error) {
	temp, err := realPath(temp)
	if err != nil {
		return nil, err
	}
	files, err := os.OpenRoot(temp)
	return &snapshot{repo: repo, temp: temp, top: filepath.Join(temp, "tree"), files: files}, err
}

func (s *snapshot) notef(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

// shorten removes the temporary folder's name, which differs on every run.
func (s *snapshot) shorten(message string) string {
	return strings.NewReplacer(s.top+string(filepath.Separator), "", s.top, ".", s.temp, "..").Replace(message)
}

// name returns a path of the working tree as git spells it.
func (s *snapshot) name(path string) string {
	name, _ := within(string(s.repo), path)
	return filepath.ToSlash(name)
}

// locate returns what stands for a path of the working tree: its copy, or the
// path itself if it is outside the repository and so has no history.
func (s *snapshot) locate(path string) string {
	if name, ok := within(string(s.repo), path); ok {
		return filepath.Join(s.top, name)
	}
	return path
}

// origin is the inverse of locate.
func (s *snapshot) origin(path string) string {
	if name, ok := within(s.top, path); ok {
		return filepath.Join(string(s.repo), name)
	}
	return path
}

// holds reports whether path is in the temporary folder.
func (s *snapshot) holds(path string) bool {
	_, ok := within(s.temp, path)
	return ok
}

// findUpward is like the function, but stays in the temporary folder.
func (s *snapshot) findUpward(dir, name string) (string, bool) {
	file, ok := findUpward(dir, name)
	return file, ok && s.holds(file)
}

// writeTree copies a commit of the repository or of one of its submodules.
func (s *snapshot) writeTree(ctx context.Context, repo repository, commit string) error {
	entries, err := repo.tree(ctx, commit)
	if err != nil {
		return err
	}
	sparse, err := repo.sparseFiles(ctx)
	if err != nil {
		return err
	}
	var blobs []entry
	for _, e := range entries {
		switch {
		case sparse[e.path]: // in a partial clone, git would download each
		case e.mode == modeSubmodule:
			if err := s.writeSubmodule(ctx, e); err != nil {
				return err
			}
		default:
			blobs = append(blobs, e)
			s.register(e.path)
		}
	}
	missing, err := repo.read(ctx, blobs, func(e entry, content io.Reader) error {
		if e.mode == modeSymlink {
			return s.writeSymlink(e.path, content)
		}
		return s.writeFile(s.locate(e.path), content)
	})
	if len(missing) > 0 {
		s.notef("git lacks files of the base revision (%d, such as %s), so any findings that this affects count as new",
			len(missing), s.name(missing[0].path))
	}
	return err
}

// register takes note of a file of the commit.
func (s *snapshot) register(path string) {
	switch name := s.name(path); {
	case isSource(name):
		s.sources = append(s.sources, name)
	case filepath.Base(name) == "go.mod":
		s.modules = append(s.modules, s.locate(path))
	}
}

// listSources adds the working tree's source files to the commit's.
func (s *snapshot) listSources(ctx context.Context) error {
	names, err := s.repo.list(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	for _, name := range names {
		if isSource(name) {
			s.sources = append(s.sources, name)
		}
	}
	slices.Sort(s.sources)
	s.sources = slices.Compact(s.sources)
	return err
}

// isSource reports whether a file, as git spells it, is Go or SQL that can bear on a flow.
func isSource(name string) bool {
	isCode := filepath.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go")
	return (isCode || strings.EqualFold(filepath.Ext(name), ".sql")) && !strings.Contains("/"+name, "/vendor/")
}

func (s *snapshot) writeSubmodule(ctx context.Context, e entry) error {
	if !exists(filepath.Join(e.path, ".git")) {
		return nil // not checked out, so the change is analysed without it too
	}
	submodule := repository(e.path)
	if _, ok := submodule.commit(ctx, e.hash); !ok {
		s.notef(`submodule %s lacks the commit that the base revision uses, `+
			`so the findings that this affects count as new; run "git fetch origin %s" there`,
			s.name(e.path), e.hash)
		return nil
	}
	return s.writeTree(ctx, submodule, e.hash)
}

// writeSymlink copies the link at a path of the working tree.
func (s *snapshot) writeSymlink(path string, content io.Reader) error {
	text, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	name, err := s.prepare(s.locate(path))
	if err != nil {
		return err
	}
	target := s.locate(resolve(filepath.Dir(path), string(text)))
	if s.holds(target) { // s.files follows only relative links
		target, _ = within(filepath.Dir(s.locate(path)), target)
	}
	if s.files.Symlink(target, name) != nil {
		return s.files.WriteFile(name, text, 0o600) // as git does where links are not allowed
	}
	return nil
}

// writeFile puts a file at path, in place of any file or link that is there.
func (s *snapshot) writeFile(path string, content io.Reader) error {
	name, err := s.prepare(path)
	if err != nil {
		return err
	}
	file, err := s.files.Create(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

// prepare clears the way for a file at path, and returns its name in s.files.
func (s *snapshot) prepare(path string) (string, error) {
	name, _ := within(s.temp, path)
	if exists(path) {
		return name, s.files.RemoveAll(name)
	}
	return name, s.files.MkdirAll(filepath.Dir(name), 0o700)
}
