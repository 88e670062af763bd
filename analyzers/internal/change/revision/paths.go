package revision

import (
	"os"
	"path/filepath"
)

// Root returns the top folder of the repository that holds the absolute path
// dir, or dir itself if there is none. It needs no git command. The result
// keeps dir's spelling, unless dir enters the repository by a symbolic link.
func Root(dir string) string {
	for _, dir := range []string{dir, resolve("", dir)} {
		if git, ok := findUpward(dir, ".git"); ok {
			return filepath.Dir(git)
		}
	}
	return dir
}

// findUpward returns the nearest file called name in dir or above it.
func findUpward(dir, name string) (string, bool) {
	for {
		if file := filepath.Join(dir, name); exists(file) {
			return file, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
}

// within returns the path from dir to path, and whether it stays inside dir.
func within(dir, path string) (string, bool) {
	name, err := filepath.Rel(dir, path)
	return name, err == nil && filepath.IsLocal(name)
}

// resolve returns the absolute form of a path that a file in dir spells. An
// absolute one may reach the repository under another name, so its links are
// followed; a relative one must not depend on today's links.
func resolve(dir, path string) string {
	if !filepath.IsAbs(path) {
		return filepath.Join(dir, path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return filepath.Clean(path)
}

func realPath(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(name)
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
