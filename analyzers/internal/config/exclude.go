package config

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Excluded reports whether c leaves out the file with the given absolute name.
func Excluded(c *Config, file string) bool {
	rel, err := filepath.Rel(c.Dir, file)
	if err != nil {
		return false
	}
	name := strings.Split(filepath.ToSlash(rel), "/")
	return slices.ContainsFunc(c.Exclude, func(pattern string) bool { return matches(segments(pattern), name) })
}

func segments(pattern string) []string { return strings.Split(path.Clean(pattern), "/") }

// matches reports whether pattern matches name or a folder that holds it.
func matches(pattern, name []string) bool {
	// at[i] says whether the pattern so far can match name[:i].
	at := make([]bool, len(name)+1)
	at[0] = true
	for _, segment := range pattern {
		next := make([]bool, len(at))
		for i := range next {
			if segment == "**" {
				next[i] = at[i] || i > 0 && next[i-1]
			} else if i > 0 && at[i-1] {
				next[i], _ = path.Match(segment, name[i-1])
			}
		}
		at = next
	}
	return slices.Contains(at, true)
}

func checkPattern(pattern string) error {
	for _, segment := range segments(pattern) {
		if segment == "..." {
			return fmt.Errorf("bad pattern %q; name the folder alone to leave out all that is under it", pattern)
		}
		_, err := path.Match(segment, "")
		if err != nil || segment == "" || segment == "." || strings.Contains(segment, `\`) {
			return fmt.Errorf("bad pattern %q; write a relative path with forward slashes, "+
				"such as internal/legacy or **/*_mock.go", pattern)
		}
	}
	return nil
}

// IdleExcludes returns the patterns of Exclude that match no file or folder.
func IdleExcludes(c *Config) []string {
	return slices.DeleteFunc(slices.Clone(c.Exclude), func(pattern string) bool {
		return matchesBelow(cmp.Or(c.Dir, "."), segments(pattern))
	})
}

// matchesBelow reads only the folders that the pattern can lead into.
func matchesBelow(dir string, pattern []string) bool {
	switch {
	case len(pattern) == 0:
		return true
	case pattern[0] == "..":
		return matchesBelow(filepath.Join(dir, ".."), pattern[1:])
	case pattern[0] == "**" && matchesBelow(dir, pattern[1:]):
		return true
	}
	entries, _ := os.ReadDir(dir) // a file has none
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		name := filepath.Join(dir, entry.Name())
		if pattern[0] == "**" {
			return entry.IsDir() && entry.Name() != ".git" && matchesBelow(name, pattern)
		}
		matched, _ := path.Match(pattern[0], entry.Name())
		return matched && matchesBelow(name, pattern[1:])
	})
}
