package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	// Name is that of the configuration file.
	Name = ".chargeonce.yml"

	// Variable is the environment variable that names a file to use in its place.
	Variable = "CHARGEONCE_CONFIG"
)

// An Error is a fault in a configuration file.
type Error struct {
	File   string
	Line   int // zero if no one line is at fault
	Reason string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.File, e.Reason)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Reason)
}

// Find returns the configuration in the file that Locate picks.
func Find(dir, name string) (*Config, error) { return Read(Locate(dir, name)) }

// Locate returns the file for a run in the absolute folder dir: the one with the
// given name, or else the one that Variable names, or else the nearest one in or
// above dir. It returns "" if there is none.
func Locate(dir, name string) string {
	if name = cmp.Or(name, os.Getenv(Variable)); filepath.IsAbs(name) {
		return name
	} else if name != "" {
		return filepath.Join(dir, name)
	}
	for ; ; dir = filepath.Dir(dir) {
		for _, name := range []string{Name, ".chargeonce.yaml"} {
			if file := filepath.Join(dir, name); exists(file) {
				return file
			}
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

// Read returns the configuration in a file, or the default one if file is "".
func Read(file string) (*Config, error) {
	if file == "" {
		return new(Config), nil
	}
	data, err := os.ReadFile(file)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, &Error{File: file, Reason: err.Error()}
	}
	c, bad := parse(data)
	if bad != nil {
		bad.File = file
		return nil, bad
	}
	c.Dir = filepath.Dir(file)
	return c, nil
}

// A setting is one key of the file.
type setting struct {
	key   string
	into  any
	wants string
}

func (c *Config) settings() []setting {
	return []setting{
		{"version", &c.Version, "a number"},
		{"enable", &c.Enable, "a list of rules"},
		{"disable", &c.Disable, "a list of rules"},
		{"min-severity", &c.MinSeverity, "warning or error"},
		{"severity", &c.Severity, "warning or error after each rule, and each rule once"},
		{"require-key", &c.RequireKey, "true or false"},
		{"exclude", &c.Exclude, "a list of paths"},
		{"modules", &c.Modules, "a list of module paths"},
		{"functions", &c.Functions, "a list of symbols under each kind, and each kind once"},
		{"unrestricted-keys", &c.UnrestrictedKeys, "a list of environment variables"},
		{"schema", &c.Schema, "a list of files and folders"},
	}
}

func parse(data []byte) (*Config, *Error) {
	root, bad := document(data)
	if bad != nil {
		return nil, bad
	}
	c := new(Config)
	settings := c.settings()
	values := map[string]*yaml.Node{}
	for pair := range slices.Chunk(root.Content, 2) {
		key, value := pair[0], pair[1]
		i := slices.IndexFunc(settings, func(s setting) bool { return s.key == key.Value })
		switch {
		case i < 0:
			var keys []string
			for _, s := range settings {
				keys = append(keys, s.key)
			}
			reason := fmt.Sprintf("unknown key %q; the keys are %s", key.Value, strings.Join(keys, ", "))
			return nil, &Error{Line: key.Line, Reason: reason}
		case values[key.Value] != nil:
			return nil, &Error{Line: key.Line, Reason: key.Value + " is set twice"}
		case value.Decode(settings[i].into) != nil:
			return nil, &Error{Line: key.Line, Reason: key.Value + ": want " + settings[i].wants}
		}
		values[key.Value] = value
	}
	if bad, ok := errors.AsType[*valueError](Validate(c)); ok {
		node := values[bad.key]
		return nil, &Error{Line: cmp.Or(lineOf(node, bad.value), node.Line), Reason: bad.Error()}
	}
	return c, nil
}

// document returns the mapping that data holds, which is empty if data is.
func document(data []byte) (*yaml.Node, *Error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var root *yaml.Node
	for {
		var doc yaml.Node
		err := decoder.Decode(&doc)
		if errors.Is(err, io.EOF) {
			return cmp.Or(root, new(yaml.Node)), nil
		}
		if err != nil {
			// The library gives the line only as text.
			bad := &Error{Reason: strings.TrimPrefix(err.Error(), "yaml: ")}
			if _, err := fmt.Sscanf(bad.Reason, "line %d:", &bad.Line); err == nil {
				_, bad.Reason, _ = strings.Cut(bad.Reason, ": ")
			}
			return nil, bad
		}
		switch node := doc.Content[0]; {
		case node.Tag == "!!null":
		case root != nil:
			return nil, &Error{Line: node.Line, Reason: "want one YAML document, not several"}
		case node.Kind != yaml.MappingNode:
			return nil, &Error{Line: node.Line, Reason: "want lines of the form key: value"}
		default:
			root = node
		}
	}
}

// lineOf returns the line of the first scalar under node that is value, or zero.
func lineOf(node *yaml.Node, value string) int {
	if node.Kind == yaml.ScalarNode && node.Value == value {
		return node.Line
	}
	for _, child := range node.Content {
		if line := lineOf(child, value); line > 0 {
			return line
		}
	}
	return 0
}
