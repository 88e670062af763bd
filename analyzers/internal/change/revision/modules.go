package revision

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// connectModules makes the copy's go.work and go.mod files work in their new
// place, and returns the go.work file if there is one. A file that does not parse
// is left for the go command to complain about.
func (s *snapshot) connectModules(dir string) (string, error) {
	work, from, err := s.workspace(dir)
	if err != nil {
		return "", err
	}
	var members []string
	if work != "" {
		if members, err = s.connectWorkspace(work, from); err != nil {
			return "", err
		}
	}
	own, _ := s.findUpward(s.locate(dir), "go.mod")
	for _, mod := range s.modules {
		if _, nested := within(s.locate(dir), mod); !nested && mod != own || slices.Contains(members, mod) {
			continue
		}
		if err := s.borrowVendor(s.origin(filepath.Dir(mod)), []string{mod}); err != nil {
			return "", err
		}
		if !isVendored(mod) {
			if err := s.connectModule(mod); err != nil {
				return "", err
			}
		}
	}
	return work, nil
}

// workspace returns the go.work file for the copy of dir, if there is one, and
// the folder of the working tree that its paths start from. Most teams do not
// commit the file, so the working tree's serves where the base has none.
func (s *snapshot) workspace(dir string) (work, from string, err error) {
	current := os.Getenv("GOWORK")
	switch current {
	case "off":
		return "", "", nil
	case "", "auto":
		if work, ok := s.findUpward(s.locate(dir), "go.work"); ok {
			return work, s.origin(filepath.Dir(work)), nil
		}
		if current, _ = findUpward(dir, "go.work"); current == "" {
			return "", "", nil
		}
	}

	if from, err = realPath(filepath.Dir(current)); err != nil {
		return "", "", err
	}
	work = filepath.Join(s.temp, "go.work")
	if _, ok := within(string(s.repo), from); ok {
		work = filepath.Join(s.locate(from), filepath.Base(current))
	}
	for _, suffix := range []string{"", ".sum"} {
		if exists(work + suffix) {
			continue
		}
		text, err := os.ReadFile(current + suffix)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return "", "", err
		}
		if err := s.writeFile(work+suffix, bytes.NewReader(text)); err != nil {
			return "", "", err
		}
	}
	return work, from, nil
}

// connectWorkspace returns the go.mod files of the workspace that are in the copy.
func (s *snapshot) connectWorkspace(work, from string) (mods []string, err error) {
	file := parse(work, modfile.ParseWork)
	if file == nil {
		return nil, nil
	}
	for _, use := range file.Use {
		dir := s.locate(resolve(from, use.Path))
		mod := filepath.Join(dir, "go.mod")
		if !exists(mod) { // the change adds this module
			if err := file.DropUse(use.Path); err != nil {
				return nil, err
			}
			continue
		}
		setPath(use.Syntax, dir)
		if s.holds(resolve("", dir)) {
			mods = append(mods, mod)
		}
	}

	if err := s.borrowVendor(from, mods); err != nil {
		return nil, err
	}
	if !isVendored(work) {
		s.redirect(file.Replace, from)
		for _, mod := range mods {
			if err := s.connectModule(mod); err != nil {
				return nil, err
			}
		}
	}
	file.Cleanup()
	return mods, s.writeFile(work, bytes.NewReader(modfile.Format(file.Syntax)))
}

func (s *snapshot) connectModule(mod string) error {
	file := parse(mod, modfile.Parse)
	if file == nil || len(file.Replace) == 0 {
		return nil
	}
	s.redirect(file.Replace, s.origin(filepath.Dir(mod)))
	return s.writeFile(mod, bytes.NewReader(modfile.Format(file.Syntax)))
}

// redirect points each replacement by a folder at that folder's copy. One that
// the base does not have, being outside the repository or not committed, is
// taken as it is today.
func (s *snapshot) redirect(replacements []*modfile.Replace, from string) {
	for _, r := range replacements {
		if r.New.Version != "" {
			continue
		}
		dir := resolve(from, r.New.Path)
		if copied := s.locate(dir); exists(filepath.Join(copied, "go.mod")) {
			dir = copied
		}
		setPath(r.Syntax, dir)
	}
}

// setPath changes the folder that ends a use or replace directive.
func setPath(line *modfile.Line, dir string) {
	line.Token[len(line.Token)-1] = modfile.AutoQuote(dir)
}

// isVendored reports whether a go.mod or go.work file has a vendor folder. Its
// replacements are then not read, and must stay as the folder lists them.
func isVendored(manifest string) bool {
	return exists(filepath.Join(filepath.Dir(manifest), "vendor", "modules.txt"))
}

// parse returns a go.mod or go.work file, or nil if it is unreadable.
func parse[File any](name string, parser func(string, []byte, modfile.VersionFixer) (*File, error)) *File {
	text, err := os.ReadFile(name)
	if err != nil {
		return nil
	}
	file, _ := parser(name, text, nil)
	return file
}
