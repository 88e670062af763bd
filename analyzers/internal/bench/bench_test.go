package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestLine(t *testing.T) {
	for l, want := range map[line]string{
		{"Cold", 1.234, 123.4, "s", "peer", 1.0 / 15}: "| Cold | 1.23 s | 123 s, peer | 1/100 | at most 1/15 | yes |",
		{"Vet", 12, 10, "s", "peer", 1.1}:             "| Vet | 12 s | 10 s, peer | 1.2 | at most 1.1 | no |",
		{"Facts", 2500, 25, "MB", "peer", 0}:          "| Facts | 2500 MB | 25 MB, peer | 100 |  |  |",
	} {
		if got := l.String(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestToolsTakeTurnsAndGiveMedians(t *testing.T) {
	b := &bench{options: options{runs: 4}}
	times := []float64{9, 10, 1, 30, 2, 20, 4, 90}
	costs, err := b.medians(func(tool) (cost, error) {
		c := cost{cpu: times[0]}
		times = times[1:]
		return c, nil
	}, tool{}, tool{})
	must(t, err)
	if costs[0].cpu != 3 || costs[1].cpu != 25 {
		t.Errorf("got %v, want times of 3 and 25", costs)
	}
}

func TestIncompleteRunIsNotTimed(t *testing.T) {
	b := &bench{work: t.TempDir()}
	for _, test := range []struct {
		tool tool
		ok   bool
	}{
		{tool{args: []string{"go", "version"}}, true},
		{tool{args: []string{"go", "version"}, trouble: "go version"}, false},
		{tool{args: []string{"go", "nonsense"}}, false},
		{tool{args: []string{"go", "nonsense"}, findings: 2}, true},
	} {
		if _, err := b.once(t.Context(), test.tool); (err == nil) != test.ok {
			t.Errorf("%+v: got %v", test.tool, err)
		}
	}
}

func TestRestore(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "old"), []byte("old"), 0o666))
	before, err := list(dir)
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "new"), []byte("newer"), 0o666))
	gained, err := before.restore(dir)
	must(t, err)
	if left, _ := os.ReadDir(dir); gained != 5 || len(left) != 1 || left[0].Name() != "old" {
		t.Errorf("gained %d bytes, and left %v", gained, left)
	}
}

func TestGeneratedModulesCompileAfterAnEdit(t *testing.T) {
	t.Chdir("../../..")
	for s, want := range map[shape]string{
		{packages: 3, graph: deep, stripe: true}: "service0",
		{packages: 3, graph: wide, stripe: true}: "service0 service1 service2",
	} {
		b := &bench{work: t.TempDir()}
		var err error
		b.subject, err = b.generate(t.Context(), s)
		must(t, err)
		e, err := editAt(filepath.Join(b.subject, "service0", "service.go"), 65)
		must(t, err)
		must(t, e.apply())
		must(t, e.apply())
		if text, _ := os.ReadFile(e.file); e.function != "Settle" || !strings.Contains(string(text), "error {\n\tprintln(2);\n") {
			t.Errorf("edited %s to give\n%s", e.function, text)
		}

		out, err := output(exec.Command("go", "list", "-C", b.subject, "-export", `-f={{join .Imports "\n"}}`, "./main"))
		must(t, err)
		var imports []string
		for path := range strings.FieldsSeq(string(out)) {
			if name, ok := strings.CutPrefix(path, "example.com/shop/"); ok {
				imports = append(imports, name)
			}
		}
		if got := strings.Join(imports, " "); got != want {
			t.Errorf("%+v: main imports %s, want %s", s, got, want)
		}
	}
}
