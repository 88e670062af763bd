package schema

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// A script is the edits of one file, or of one string in Go code.
type script struct {
	file  string
	edits []edit
	named bool // the configuration names it
}

// A set is the scripts of one folder that make one database: either its
// numbered migrations, or its other files.
type set struct {
	place
	ordered   bool
	tables    map[string][]*definition // more than one if they are in different namespaces
	functions map[string]sqltext.Edit
	elsewhere []edit // about tables and indexes that the set had not created
}

// declare applies scripts, and returns the definitions of each table.
func declare(scripts []script, modules []string) map[string][]*definition {
	slices.SortStableFunc(scripts, func(a, b script) int { return compareVersions(a.file, b.file) })
	type key struct {
		dir     string
		ordered bool
	}
	var sets []*set
	byKey := map[key]*set{}
	for _, sc := range scripts {
		dir, ordered := series(sc.file)
		s := byKey[key{dir, ordered}]
		if s == nil {
			s = &set{place: newPlace(dir, modules), ordered: ordered}
			s.tables, s.functions = map[string][]*definition{}, map[string]sqltext.Edit{}
			byKey[key{dir, ordered}], sets = s, append(sets, s)
		}
		s.named = s.named || sc.named
		for _, e := range sc.edits {
			if !s.apply(e, s.ordered) {
				s.elsewhere = append(s.elsewhere, e)
			}
		}
	}

	functions := map[string]sqltext.Edit{}
	for _, s := range sets {
		s.amend(sets)
		maps.Copy(functions, s.functions)
	}
	declared := map[string][]*definition{}
	for _, s := range sets {
		for name, all := range s.tables {
			for _, d := range all {
				if d.runTriggers(functions); !d.other {
					declared[name] = append(declared[name], d)
				}
			}
		}
	}
	return declared
}

// amend applies the edits that found no table in their own set to the nearest
// sets that have it, as when a schema file is the start and migrations go on from
// there. If none has, the table comes from out of sight.
func (s *set) amend(sets []*set) {
	for _, e := range s.elsewhere {
		holders := slices.DeleteFunc(slices.Clone(sets), func(other *set) bool {
			targets := other.targets(e)
			// Of a table that s creates itself, another set has a copy from some other time.
			isCopy := func(d *definition) bool { return s.ordered && s.creates(d.Name) }
			return len(targets) == 0 || slices.ContainsFunc(targets, isCopy) || s.isForTests(other.dir)
		})
		for _, other := range closest(holders, func(other *set) place { return other.place }, s.dir) {
			other.apply(e, s.ordered)
		}
		addsToTable := e.Op == sqltext.AddIndex || e.Op == sqltext.AddColumn || e.Op == sqltext.AddTrigger
		if len(holders) == 0 && addsToTable && e.Table != sqltext.Gap && len(s.tables[e.Table]) == 0 {
			s.add(&definition{Table: Table{Name: e.Table, Partial: true}, namespace: e.Namespace, replaceable: true})
			s.apply(e, s.ordered)
		}
	}
}

func (s *set) creates(table string) bool {
	return slices.ContainsFunc(s.tables[table], func(d *definition) bool { return !d.replaceable })
}

// apply makes an edit, and reports whether the set has what it is about. Sure
// says that the edit's script is known to run, and after those before it. One that
// may be a clean-up script takes away only what its own file has made.
func (s *set) apply(e edit, sure bool) bool {
	switch e.Op {
	case sqltext.AddFunction:
		s.functions[e.Name] = e.Edit
		return true
	case sqltext.CreateTable, sqltext.CreateOther:
		s.create(e)
		return true
	}
	targets := s.targets(e)
	for _, d := range targets {
		takesAway := e.Op == sqltext.DropIndex || e.Op == sqltext.DropColumn || e.Op == sqltext.DropTrigger ||
			e.Op == sqltext.RenameColumn || e.Op == sqltext.RenameTable
		switch {
		case e.Table == sqltext.Gap && e.Op == sqltext.AddTrigger: // a loop that gives one to each table
			d.apply(e)
		case e.Table == sqltext.Gap:
			d.Partial = d.Partial || e.Op == sqltext.AddIndex || e.Op == sqltext.Unread
		case takesAway && !sure && !d.isMadeIn(e):
		case e.Op == sqltext.DropTable && !sure:
			d.replaceable = true
		case e.Op == sqltext.DropTable:
			s.remove(d)
		case e.Op == sqltext.RenameTable:
			s.remove(d)
			d.Name = e.NewName
			d.note(e.at)
			s.add(d)
		default:
			d.apply(e)
		}
	}
	return len(targets) > 0
}

// isMadeIn reports whether the file of an edit has itself made what the edit changes.
func (d *definition) isMadeIn(e edit) bool {
	if i := d.index(e.Name); i >= 0 && e.Op == sqltext.DropIndex {
		return d.Unique[i].Position.File == e.at.File
	}
	return len(d.Edits) > 0 && d.Edits[0].File == e.at.File
}

func (s *set) create(e edit) {
	if e.Table == sqltext.Gap {
		return
	}
	old := s.targets(e)
	d := &definition{Table: Table{Name: e.Table}, namespace: e.Namespace, other: e.Op == sqltext.CreateOther}
	d.note(e.at)
	for _, part := range e.Parts {
		d.apply(edit{part, e.at})
	}
	switch {
	case len(old) == 0, old[0].replaceable, old[0].other:
		s.add(d)
	case d.other:
	case !s.ordered: // alternatives, as for two dialects
		old[0].include(&d.Table)
	case !e.IfAbsent:
		s.add(d)
	}
}

// add puts d in the place of any table of its name.
func (s *set) add(d *definition) {
	d.set = s
	others := slices.DeleteFunc(s.tables[d.Name], func(old *definition) bool { return old.isIn(d.namespace) })
	s.tables[d.Name] = append(others, d)
}

func (s *set) remove(d *definition) {
	s.tables[d.Name] = slices.DeleteFunc(s.tables[d.Name], func(old *definition) bool { return old == d })
}

// isIn reports whether a qualifier can mean d. The search path is not followed, so no qualifier fits any.
func (d *definition) isIn(namespace string) bool {
	return d.namespace == namespace || d.namespace == "" || namespace == ""
}

// targets returns the tables that an edit may be about.
func (s *set) targets(e edit) []*definition {
	var found []*definition
	if e.Table != "" && e.Table != sqltext.Gap {
		for _, d := range s.tables[e.Table] {
			if d.isIn(e.Namespace) {
				found = append(found, d)
			}
		}
		return found
	}
	for _, all := range s.tables {
		for _, d := range all {
			hasTrigger := slices.ContainsFunc(d.triggers, func(t sqltext.Edit) bool { return t.Name == e.Name })
			if e.Table == sqltext.Gap || d.index(e.Name) >= 0 && e.Op != sqltext.DropTrigger || hasTrigger {
				found = append(found, d)
			}
		}
	}
	slices.SortFunc(found, func(a, b *definition) int { return cmp.Compare(a.Name, b.Name) })
	return found
}

// series returns the folder of the set that a file belongs to, and whether the
// file has a place in an order. Some tools give each version a folder.
func series(file string) (dir string, ordered bool) {
	dir, ordered = filepath.Dir(file), isVersion(filepath.Base(file))
	if filepath.Base(dir) == "up" {
		dir = filepath.Dir(dir)
	}
	for parent := dir; isVersion(filepath.Base(parent)); {
		if parent = filepath.Dir(parent); isSchemaFolder(filepath.Base(parent)) && filepath.Ext(file) != ".go" {
			return parent, true
		}
	}
	return dir, ordered
}
