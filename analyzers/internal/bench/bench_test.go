package main

import (
	"math"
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
	cold := timed("Cold", cost{clock: 1.234, cpu: 2}, cost{clock: 123.4, cpu: 240}, "peer", 1.0/40)
	for l, want := range map[line]string{
		cold:                                 "| Cold | 1.23 s | 123 s, peer | 1/100 | 1/40 | yes | 1/120 |",
		sized("Facts", 2500, 25, "peer", 12): "| Facts | 2500 MB | 25 MB, peer | 100 | 12 | no | – |",
		sized("Alone", 2.5, math.NaN(), "peer", 1): "| Alone | 2.5 MB | | | | | |",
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

// The cold row empties the build cache before each run, and must leave it warm.
func TestSlowToolRunsOnceAndLast(t *testing.T) {
	b := &bench{options: options{runs: 3, slowRuns: 1}}
	order := ""
	_, err := b.medians(func(t tool) (cost, error) {
		order += t.name
		return cost{}, nil
	}, tool{name: "a"}, tool{name: "b"}.slowly())
	if must(t, err); order != "aaab" {
		t.Errorf("the tools ran in the order %s", order)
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
	for g, line := range map[graph]int{layers: 10, services: 65} {
		b := &bench{work: t.TempDir()}
		dir, err := b.generate(t.Context(), shape{3, g})
		must(t, err)
		e, err := editAt(filepath.Join(dir, "service0", "service.go"), line)
		must(t, err)
		must(t, e.apply())
		must(t, e.apply())
		if text, _ := os.ReadFile(e.file); !strings.Contains(string(text), "error {\n\tprintln(2);\n") {
			t.Errorf("edited %s to give\n%s", e.function, text)
		}
		out, err := output(exec.Command("go", "list", "-C", dir, "-export", "-deps", "./main"))
		if must(t, err); strings.Count(string(out), "example.com/shop/service") != 3 {
			t.Errorf("%s: main depends on\n%s", g, out)
		}
	}
}
