package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

const full = `# Our settings.
version: 1
enable: [spendcap]
disable:
  - keyreuse # for now
min-severity: error
require-key: true
exclude: [internal/legacy, "**/*_mock.go"]
modules: [example.com/shared]
functions:
  claim: [example.com/once:Store.Take]
  retry:
    - gopkg.in/again.v2:Do
unrestricted-keys: [STRIPE_SECRET_KEY]
`

func TestParseAsPeopleSaveIt(t *testing.T) {
	want := &Config{
		Version: 1, Enable: []string{"spendcap"}, Disable: []string{"keyreuse"},
		MinSeverity: "error", RequireKey: true,
		Exclude: []string{"internal/legacy", "**/*_mock.go"},
		Modules: []string{"example.com/shared"},
		Functions: map[string][]string{
			"claim": {"example.com/once:Store.Take"},
			"retry": {"gopkg.in/again.v2:Do"},
		},
		UnrestrictedKeys: []string{"STRIPE_SECRET_KEY"},
	}
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + full)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"plain":      full,
		"CRLF":       strings.ReplaceAll(full, "\n", "\r\n"),
		"BOM":        "\ufeff" + full,
		"UTF-16":     string(wide),
		"markers":    "---\n" + full + "---\n",
		"no newline": strings.TrimSpace(full),
	} {
		if got, err := parse([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	for _, text := range []string{"", "\ufeff", "\r\n", "# nothing yet\n", "---\n", "{}", "enable:\nfunctions:\n"} {
		if got, err := parse([]byte(text)); err != nil || !reflect.DeepEqual(got, new(Config)) {
			t.Errorf("%q: got %+v, %v; want the default", text, got, err)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for _, tt := range []struct{ text, want string }{
		{"version: 1\nrequire_key: true\n", `f:2: unknown key "require_key"; the keys are version, enable,`},
		{"version: 2\n", "f:1: version: this chargeonce reads version 1, not 2"},
		{"enable:\r\n  - spendcap\r\n  - spendcaps\r\n", `f:3: enable: unknown rule "spendcaps"`},
		{"enable: [spendcap]\ndisable: [spendcap]\n", "f:2: disable: spendcap is also enabled"},
		{"enable: spendcap\n", "f:1: enable: want a list of rules"},
		{"enable: []\nenable: []\n", "f:2: enable is set twice"},
		{"\nmin-severity: info\n", `f:2: min-severity: want warning or error, not "info"`},
		{"require-key: maybe\n", "f:1: require-key: want true or false"},
		{"exclude:\n  - ok\n  - '[a'\n", `f:3: exclude: bad pattern "[a"`},
		{"exclude: [/srv/app]\n", "f:1: exclude: bad pattern"},
		{"exclude: [./legacy/...]\n", "f:1: exclude: bad pattern"},
		{"exclude: ['']\n", "f:1: exclude: bad pattern"},
		{"modules: [example.com/shared@v1]\n", "f:1: modules: malformed import path"},
		{"functions:\n  lock: []\n  claims: []\n", `f:3: functions: unknown kind "claims"`},
		{"functions:\n  claim:\n    - example.com/once.Take\n", `f:3: functions: bad symbol "example.com/once.Take"`},
		{"functions:\n  claim: ['a.com/b:(*T).M']\n", "f:2: functions: bad symbol"},
		{"functions:\n  claim: ['a.com/b:.M']\n", "f:2: functions: bad symbol"},
		{"unrestricted-keys: [$KEY]\n", "f:1: unrestricted-keys: want the name of an environment variable"},
		{"- stablekey\n", "f:1: want lines of the form key: value"},
		{"version: 1\n---\nversion: 1\n", "f:3: want one YAML document"},
		{"version: 1\nenable:\n\t- spendcap\n", "f:3: found character that cannot start any token"},
	} {
		_, err := parse([]byte(tt.text))
		if err == nil {
			t.Errorf("%q: no error", tt.text)
			continue
		}
		if err.File = "f"; !strings.HasPrefix(err.Error(), tt.want) {
			t.Errorf("%q: got %q, want %q", tt.text, err, tt.want)
		}
	}
}

func TestEverySettingHasOneKeyInBothSchemas(t *testing.T) {
	var c Config
	keys := map[any]string{&c.Dir: "-"}
	for _, s := range c.settings() {
		keys[s.into] = s.key
	}
	for field, value := range reflect.ValueOf(&c).Elem().Fields() {
		if !field.IsExported() {
			continue
		}
		if got, want := keys[value.Addr().Interface()], field.Tag.Get("json"); got != want {
			t.Errorf("%s is %q in the file and %q in golangci-lint", field.Name, got, want)
		}
	}
}

func TestFind(t *testing.T) {
	root := t.TempDir()
	below := filepath.Join(root, "a", "b")
	if err := os.MkdirAll(below, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, rule := range map[string]string{Name: "keyreuse", "a/named.yml": "txclaim", "a/b/env.yml": "stablekey"} {
		if err := os.WriteFile(filepath.Join(root, name), []byte("disable: ["+rule+"]"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, tt := range []struct{ env, name, disabled, dir string }{
		{"", "", "keyreuse", root},
		{"env.yml", "", "stablekey", below},
		{"env.yml", "../named.yml", "txclaim", filepath.Dir(below)},
	} {
		t.Setenv(Variable, tt.env)
		c, err := Find(below, tt.name)
		if err != nil || Enabled(c, rule.Rule{Name: tt.disabled}) || c.Dir != tt.dir {
			t.Errorf("%+v: got %+v, %v", tt, c, err)
		}
	}
	if _, err := Find(below, "absent.yml"); err == nil {
		t.Error("a named file that is absent gave no error")
	}
}

func TestExcluded(t *testing.T) {
	root := t.TempDir()
	for _, tt := range []struct {
		pattern, file string
		want          bool
	}{
		{"legacy", "legacy/a/b.go", true},
		{"./legacy/", "legacy/b.go", true},
		{"legacy/**", "legacy/a/b.go", true},
		{"legacy", "legacy2/b.go", false},
		{"legacy", "a/legacy/b.go", false},
		{"**/legacy", "a/legacy/b.go", true},
		{"**/*_mock.go", "a_mock.go", true},
		{"*_mock.go", "a/b_mock.go", false},
		{"cmd/*/main.go", "cmd/x/main.go", true},
		{"a/**/z.go", "a/z.go", true},
		{"a/**/z.go", "a/b/c/y.go", false},
	} {
		c := &Config{Dir: root, Exclude: []string{tt.pattern}}
		if got := Excluded(c, filepath.Join(root, tt.file)); got != tt.want {
			t.Errorf("%s excludes %s: got %v", tt.pattern, tt.file, got)
		}
	}
}
