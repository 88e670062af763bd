package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
)

// SchemaFiles returns the migrations and schema files for the code in dir: those
// of its repository, and those that c names. A name that matches nothing is an
// error, since the tables would otherwise be assumed in silence.
func SchemaFiles(c *Config, dir string) (*schema.Files, error) {
	var named []string
	for _, pattern := range c.Schema {
		matches := schemaMatches(c.Dir, pattern)
		if len(matches) == 0 && c.schemaRoot == "" { // another revision may not have it yet
			return nil, fmt.Errorf("schema: no file or folder matches %q", pattern)
		}
		named = append(named, matches...)
	}
	return schema.Find(cmp.Or(c.schemaRoot, schema.Root(dir)), named...), nil
}

// schemaMatches returns the absolute names that a pattern matches from dir.
func schemaMatches(dir, pattern string) []string {
	name := filepath.FromSlash(pattern)
	if !filepath.IsAbs(name) {
		name, _ = filepath.Abs(filepath.Join(dir, name))
	}
	if _, err := os.Stat(name); err == nil {
		return []string{name}
	}
	matches, _ := filepath.Glob(name) // Validate has checked the pattern
	return matches
}

// Relocate makes c, the settings for the code in dir, fit a copy of the tree in
// which each absolute path has the given counterpart.
func Relocate(c *Config, dir string, counterpart func(string) string) {
	c.schemaRoot = counterpart(schema.Root(dir))
	var patterns []string
	for _, pattern := range c.Schema {
		if !filepath.IsAbs(pattern) {
			pattern = filepath.Join(c.Dir, pattern)
		}
		patterns = append(patterns, counterpart(pattern))
	}
	c.Schema = patterns
	if c.Dir != "" {
		c.Dir = counterpart(c.Dir)
	}
}

func checkSchemaPath(pattern string) error {
	if _, err := path.Match(pattern, ""); err != nil || pattern == "" || strings.ContainsAny(pattern, `\`) {
		return fmt.Errorf("bad path %q; write a file or folder with forward slashes, such as ../database/migrations",
			pattern)
	}
	if strings.Contains(pattern, "**") || strings.Contains(pattern, "...") {
		return errors.New("name the folder alone to read all that is under it")
	}
	return nil
}
