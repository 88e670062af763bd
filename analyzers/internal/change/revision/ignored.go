package revision

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// borrowIgnored copies the Go and SQL files that git ignores from the working tree.
// They are generated code as a rule, and the base does not compile without
// them. This errs towards silence: a hazard that the change adds only by
// generating them anew looks old. So the user is told.
func (s *snapshot) borrowIgnored(ctx context.Context) error {
	ignored, err := s.repo.list(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil {
		return err
	}
	var borrowed []string
	visit := func(path string, d fs.DirEntry, err error) error {
		name := s.name(path)
		switch {
		case err != nil:
			return fs.SkipDir // what cannot be read is no part of the change's analysis either
		case d.IsDir() && !holdsPackages(path):
			return fs.SkipDir
		case !d.Type().IsRegular() || !isSource(name) || exists(s.locate(path)):
			return ctx.Err()
		}
		borrowed = append(borrowed, name)
		return s.borrow(path)
	}
	for _, name := range ignored {
		if err := filepath.WalkDir(filepath.Join(string(s.repo), name), visit); err != nil {
			return err
		}
	}
	if len(borrowed) > 0 {
		s.notef("the base revision is analysed with the working tree's git-ignored source files "+
			"(%d, such as %s), so a hazard that only they add counts as old",
			len(borrowed), borrowed[0])
	}
	return nil
}

// holdsPackages reports whether dir can hold packages of the module around it.
func holdsPackages(dir string) bool {
	name := filepath.Base(dir)
	return name[0] != '.' && name[0] != '_' && name != "testdata" && name != "vendor" && name != "node_modules" &&
		!exists(filepath.Join(dir, "go.mod"))
}

func (s *snapshot) borrow(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return s.writeFile(s.locate(path), file)
}

// borrowVendor copies the vendor folder in the working tree's dir if the base
// has none, as the machine may have no other source of the dependencies. The
// folder must be right for the base: made from the same go.mod files, and with
// no copy of a local module, which the change may have edited. If it is not,
// the go command turns to the module cache.
func (s *snapshot) borrowVendor(dir string, mods []string) error {
	vendor := filepath.Join(dir, "vendor")
	list, err := os.ReadFile(filepath.Join(vendor, "modules.txt"))
	if usable := err == nil && !bytes.Contains(list, []byte("=> .")); !usable || exists(s.locate(vendor)) {
		return nil
	}
	for _, mod := range mods {
		if !sameText(mod, s.origin(mod)) {
			return nil
		}
	}
	return os.CopyFS(s.locate(vendor), os.DirFS(vendor))
}

// sameText reports whether two files differ in their line endings at most.
func sameText(a, b string) bool {
	var texts [2]string
	for i, name := range []string{a, b} {
		text, err := os.ReadFile(name)
		if err != nil {
			return false
		}
		texts[i] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return texts[0] == texts[1]
}
