package load

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Troubles words what could not be read, one line for each cause. Calls holds the
// files that the flows to Stripe end in, and routes those that they pass through.
//
// A trouble is a problem if it may hide a finding: if its package may itself use
// Stripe, or is linked into one program with a package that does. The rest are notes.
func (r *Result) Troubles(calls, routes []string) (problems, notes []string) {
	troubled := r.troubled()
	folders := map[string]bool{}
	for _, file := range calls {
		folders[filepath.Dir(file)] = true
	}
	for _, t := range troubled {
		folders[t.Dir] = folders[t.Dir] || t.mayPay
	}
	// A route that no program joins to its call was guessed, and counts by itself. Any
	// other may be a helper, such as for retries, that programs with no payment import too.
	joined := r.besides(folders)
	for _, file := range routes {
		dir := filepath.Dir(file)
		folders[dir] = folders[dir] || !joined[dir]
	}
	shared := r.besides(folders)

	var grave, slight []trouble
	for _, t := range troubled {
		if shared[t.Dir] {
			grave = append(grave, t)
		} else {
			slight = append(slight, t)
		}
	}
	for _, line := range r.describe(slight) {
		notes = append(notes, line+" (no payment call is in the same program)")
	}
	return r.describe(grave), notes
}

// A trouble is a package that could not be read in full.
type trouble struct {
	*pkg
	cause  string
	mayPay bool
}

func (r *Result) troubled() []trouble {
	var all []trouble
	digested := map[*graph]bool{}
	for _, program := range r.Programs {
		for _, g := range program.graphs {
			digested[g] = true
		}
		for _, p := range program.members {
			if p.cause != "" && (p.own || p.library) {
				all = append(all, trouble{p, p.cause, p.library || p.importsStripe() || p.paysWithoutSDK()})
			}
		}
	}
	for _, g := range r.graphs {
		if digested[g] {
			continue
		}
		// A dependency that is absent might have been the importer of stripe-go.
		inDoubt := !r.UsesStripe || slices.ContainsFunc(g.modules, requiresStripe)
		for _, p := range filter(g.all, (*pkg).hasDigest) {
			if cause := p.obstacle(); cause != nil {
				all = append(all, trouble{p, cause.Error(), inDoubt && slices.ContainsFunc(p.imports, (*pkg).missing)})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b trouble) int { return cmp.Compare(a.ImportPath, b.ImportPath) })
	return all
}

// besides returns the folders of the packages that some package imports, directly or
// not, together with one in the given folders.
func (r *Result) besides(folders map[string]bool) map[string]bool {
	shared := map[string]bool{}
	for _, g := range r.graphs {
		leads := map[*pkg]bool{}
		for _, p := range g.all {
			leads[p] = folders[p.Dir] || slices.ContainsFunc(p.imports, func(q *pkg) bool { return leads[q] })
		}
		joins := func(p *pkg) bool { return folders[p.Dir] || leads[p] && !p.helpsTests() }
		for _, p := range reach(filter(g.all, joins)...) {
			shared[p.Dir] = true
		}
	}
	return shared
}

// helpsTests reports whether p is written for tests, which may start several programs in
// one process. If other code imports it, that code joins its imports all the same.
func (p *pkg) helpsTests() bool { return p.Name != "main" && slices.Contains(p.Imports, "testing") }

// describe names together the packages that one cause has stopped.
func (r *Result) describe(troubles []trouble) []string {
	type event struct{ extent, cause string }
	var events []event
	stopped, folders := map[event][]string{}, map[event]string{}
	for _, t := range troubles {
		e := event{"skipped", t.cause}
		if t.digest != nil && !t.digest.Missing {
			e.extent = "skipped part of"
		}
		if stopped[e] == nil {
			events = append(events, e)
		}
		stopped[e] = append(stopped[e], t.ImportPath)
		if t.isLocal() && strings.Contains(t.cause, t.Dir) {
			folders[e] = t.Dir
		}
	}
	var lines []string
	for _, e := range events {
		cause := strings.ReplaceAll(" "+e.cause, " "+r.dir+string(filepath.Separator), " ")
		if dir := folders[e]; dir != "" { // a workspace may reach outside the working folder
			cause = strings.ReplaceAll(cause, " "+dir+string(filepath.Separator), " "+relative(r.dir, dir)+"/")
		}
		lines = append(lines, fmt.Sprintf("%s %s:%s", e.extent, strings.Join(stopped[e], ", "), cause))
	}
	return lines
}
