package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// TestFixes applies the fixes of testdata/fixes.txtar in each way there is.
func TestFixes(t *testing.T) {
	t.Parallel()
	before, after := map[string]string{}, map[string]string{}
	for _, f := range txtar.Parse([]byte(readFile(t, "testdata/fixes.txtar"))).Files {
		name, isFixed := strings.CutSuffix(f.Name, ".fixed")
		if after[name] = string(f.Data); !isFixed {
			before[name] = string(f.Data)
		}
	}
	const unfixable = "unfixable/pay.go"

	for name, apply := range map[string]func(service){
		"-fix": func(s service) {
			if stdout, _ := s.run(1, "-fix"); !strings.Contains(stdout, unfixable) || !strings.Contains(stdout, "1 error") {
				s.t.Errorf("what is left is reported as\n%s", stdout)
			}
		},
		"-diff": func(s service) {
			patch, _ := s.run(1, "-diff")
			if changed := s.git("status", "--porcelain"); changed != "" {
				s.t.Errorf("-diff changed %s", changed)
			}
			s.write("patch", patch)
			s.git("apply", "--directory=svc", "svc/patch")
		},
		"go vet -fix": func(s service) { output(s.t, s.dir, "go", "vet", "-vettool="+tool(), "-fix", "./...") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newService(t)
			s.git("rm", "--quiet", "-r", "svc/*/*.go")
			for name, text := range before {
				s.write(name, text)
			}
			s.commit()
			filesWithErrors := func() []string {
				var files []string
				for _, r := range fromCommand(t, s.dir) {
					if r.Severity == "error" {
						files = append(files, r.File)
					}
				}
				return slices.Compact(files)
			}
			if got := filesWithErrors(); len(got) != len(before) {
				t.Fatalf("at first, only %s have errors", got)
			}

			apply(s)
			for name, want := range after {
				if got, _ := os.ReadFile(filepath.Join(s.dir, name)); string(got) != want {
					t.Errorf("%s is\n%s\nwant\n%s", name, got, want)
				}
			}
			// The command ends with status 2 unless every package type-checks.
			if got := filesWithErrors(); !slices.Equal(got, []string{unfixable}) {
				t.Errorf("errors are left in %s", got)
			}
		})
	}
}
