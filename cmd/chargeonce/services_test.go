package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestServices checks each pull request of testdata/services, which its README describes.
func TestServices(t *testing.T) {
	t.Parallel()
	bases, _ := filepath.Glob(root + "/testdata/services/*/base")
	if len(bases) == 0 {
		t.Fatal("found no services")
	}
	for _, base := range bases {
		folder, err := filepath.Abs(filepath.Dir(base))
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			if testing.Short() {
				t.Skip("downloads the service's libraries")
			}
			output(t, base, "go", "mod", "download")
			s := emptyService(t)
			s.dir = s.repo
			if err := os.CopyFS(s.dir, os.DirFS(base)); err != nil {
				t.Fatal(err)
			}
			s.branch()
			s.run(0, "-fail-on=warning")

			patches, _ := filepath.Glob(filepath.Join(folder, "changes", "*.patch"))
			for _, patch := range patches {
				t.Run(strings.TrimSuffix(filepath.Base(patch), ".patch"), func(t *testing.T) {
					s := service{t, s.repo, s.dir}
					s.git("apply", "--index", patch)
					defer s.git("reset", "--quiet", "--hard")
					s.checkPatch(patch)
				})
			}
		})
	}
}

var (
	verdictLine = regexp.MustCompile("(?m)^(?:Error: |`\\w+`: )")
	quotedRule  = regexp.MustCompile("`(stablekey|missingkey|retryclaim|consumerclaim|weakened|keychange)`")
)

func (s service) checkPatch(patch string) {
	label, _, _ := strings.Cut(readFile(s.t, patch), "\ndiff --git")
	if strings.Contains(label, "beyond the rules") {
		s.t.Skip("no rule reports it")
	}
	if strings.HasPrefix(filepath.Base(patch), "ok-") {
		s.run(0, "-new-from-rev=main")
		return
	}

	stdout, _ := s.run(1, "-new-from-rev=main", "-format=json")
	var report struct{ Findings []result }
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		s.t.Fatal(err)
	}
	verdict := verdictLine.FindStringIndex(label)
	if verdict == nil {
		s.t.Fatal("the patch names no rule")
	}
	for _, rule := range quotedRule.FindAllStringSubmatch(label[verdict[0]:], -1) {
		if !slices.ContainsFunc(report.Findings, func(r result) bool { return r.Rule == rule[1] && r.Severity == "error" }) {
			s.t.Errorf("no error of %s among %v", rule[1], report.Findings)
		}
	}
	for _, f := range report.Findings {
		if (f.Rule == "weakened" || f.Rule == "keychange") && !s.inDiff(f.File, f.Line) {
			s.t.Errorf("outside the diff: %s", f)
		}
	}
}

var hunkHeader = regexp.MustCompile(`(?m)^@@ \S+ \+(\d+),(\d+) @@`)

// inDiff reports whether a code host would show a line in the staged change.
func (s service) inDiff(file string, line int) bool {
	return slices.ContainsFunc(hunkHeader.FindAllStringSubmatch(s.git("diff", "--cached", "--", file), -1), func(m []string) bool {
		first, _ := strconv.Atoi(m[1])
		count, _ := strconv.Atoi(m[2])
		return first <= line && line < first+count
	})
}
