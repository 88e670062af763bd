package config

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// lookalike matches the names that someone may give a configuration file. Without
// the dot only YAML counts, since chargeonce.json is what a saved report is called.
var lookalike = regexp.MustCompile(`(?i)^(` +
	`[._]?charge[-_]?once([-._](config|conf))?\.ya?ml(\.ya?ml|\.txt)?|` +
	`\.charge[-_]?once(rc)?(\.(json|toml|ya?ml))?)$`)

// Unread returns the files that look like configuration and are not the one in use,
// which is "" if there is none. It looks from each of some folders upwards, as far as
// that file or the root of the repository.
func Unread(used string, dirs ...string) []string {
	var found []string
	seen := map[string]bool{}
	for _, dir := range dirs {
		for ; !seen[dir]; dir = filepath.Dir(dir) {
			seen[dir] = true
			entries, _ := os.ReadDir(dir) // then it holds nothing that could be read
			for _, entry := range entries {
				file := filepath.Join(dir, entry.Name())
				if !entry.IsDir() && lookalike.MatchString(entry.Name()) && !sameFile(file, used) {
					found = append(found, file)
				}
			}
			if dir == filepath.Dir(used) || exists(filepath.Join(dir, ".git")) {
				break
			}
		}
	}
	slices.Sort(found)
	return found
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
