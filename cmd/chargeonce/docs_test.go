package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// blockAfter returns the first fenced block in a language that follows marker.
func blockAfter(t *testing.T, file, marker, language string) string {
	t.Helper()
	_, rest, _ := strings.Cut(readFile(t, file), marker)
	_, rest, _ = strings.Cut(rest, "\n```"+language+"\n")
	block, _, ok := strings.Cut(rest, "\n```")
	if !ok {
		t.Fatalf("%s has no %s block after %q", file, language, marker)
	}
	return block + "\n"
}

func TestRulePages(t *testing.T) {
	t.Parallel()
	pages, _ := filepath.Glob(root + "/analyzers/*/README.md")
	if len(pages) == 0 {
		t.Fatal("found no pages")
	}
	dir := t.TempDir()
	if err := writeModule(dir, "example.com/pages"); err != nil {
		t.Fatal(err)
	}
	var rules []string
	for _, page := range pages {
		if strings.Contains(readFile(t, page), "\n## Before\n") {
			continue // TestChangeRulePages has those
		}
		rule := filepath.Base(filepath.Dir(page))
		rules = append(rules, rule)
		for _, heading := range []string{"Wrong", "Right"} {
			file := filepath.Join(dir, rule, strings.ToLower(heading), "example.go")
			if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(file, []byte(blockAfter(t, page, "\n## "+heading+"\n", "go")), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}

	byDefault := fromCommand(t, dir)
	withAll := fromCommand(t, dir, "-enable", strings.Join(rules, ","))
	for _, rule := range rules {
		if !slices.ContainsFunc(withAll, func(r result) bool {
			return r.Rule == rule && caseOf(r.File) == rule+"/wrong"
		}) {
			t.Errorf("%s does not report its wrong example", rule)
		}
		for _, r := range withAll {
			if caseOf(r.File) == rule+"/right" && (r.Rule == rule || slices.Contains(byDefault, r)) {
				t.Errorf("a right example is reported: %s", r)
			}
		}
	}
}

func TestReadmeShowsTheDemosOutput(t *testing.T) {
	t.Parallel()
	want := blockAfter(t, root+"/README.md", "go run ./cmd/chargeonce -C testdata/demo ./api", "text")
	if got := string(output(t, root, tool(), "-C", "testdata/demo", "./api")); got != want {
		t.Errorf("README.md shows\n%s\nbut the output is\n%s", want, got)
	}
}

func TestManualShowsTheDemosOutput(t *testing.T) {
	t.Parallel()
	for heading, args := range map[string][]string{
		"## Text":  nil,
		"## audit": {"audit"},
		"## why":   {"why", "billing/refunds.go:12"},
	} {
		want := blockAfter(t, root+"/docs/command.md", "\n"+heading+"\n", "text")
		if got := string(output(t, demo, tool(), args...)); !strings.Contains(got, want) {
			t.Errorf("under %s, the manual shows\n%s\nbut the output is\n%s", heading, want, got)
		}
	}
}

func TestManualShowsABlockedPullRequest(t *testing.T) {
	t.Parallel()
	s := emptyService(t)
	s.dir = s.repo
	if err := os.CopyFS(s.dir, os.DirFS(demo)); err != nil {
		t.Fatal(err)
	}
	s.branch()
	const page, insert = root + "/docs/pull-requests.md", "top_ups (id) VALUES ($1) ON CONFLICT "
	s.run(0, "-write-baseline=known")
	for line := range strings.Lines(blockAfter(t, page, "\n## A baseline\n", "text")) {
		if !strings.Contains(s.read("known"), line) {
			t.Errorf("the demo's baseline lacks %s", line)
		}
	}

	s.replace("store/store.go", insert+"DO NOTHING", insert+"(id) DO UPDATE SET paid = false")
	want := blockAfter(t, page, "\n## When a pull request is blocked\n", "text")
	if got, _ := s.run(1, "-new-from-rev=main"); got != want {
		t.Errorf("the manual shows\n%s\nbut the output is\n%s", want, got)
	}
}

func TestManualsProblemMatcherFindsEachFinding(t *testing.T) {
	t.Parallel()
	var file struct {
		Tasks []struct {
			ProblemMatcher struct{ Pattern struct{ Regexp string } }
		}
	}
	if err := json.Unmarshal([]byte(blockAfter(t, root+"/docs/command.md", "## In an editor", "json")),
		&file); err != nil {
		t.Fatal(err)
	}
	matcher := regexp.MustCompile("(?m)" + file.Tasks[0].ProblemMatcher.Pattern.Regexp)
	got := matcher.FindAllString(string(output(t, demo, tool())), -1)
	var want []string
	for _, r := range fromCommand(t, demo) {
		want = append(want, r.String())
	}
	slices.Sort(got)
	if slices.Sort(want); len(got) == 0 || !slices.Equal(got, want) {
		t.Errorf("it matches\n%q\nwant\n%q", got, want)
	}
}

func TestManualsConfigurationIsAccepted(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "example.yml")
	if err := os.WriteFile(file, []byte(blockAfter(t, root+"/docs/configuration.md", "## The file", "yaml")),
		0o644); err != nil {
		t.Fatal(err)
	}
	if err := os.MkdirAll(filepath.Join(filepath.Dir(file), "db", "migrations"), 0o755); err != nil {
		t.Fatal(err)
	}
	if len(fromCommand(t, demo, "-config", file)) == 0 {
		t.Error("the demo has no findings under it")
	}
}
