package schema

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

var (
	defines = regexp.MustCompile(`(?im)(?:^|;|\b(?:then|begin)\s)\s*` +
		`(?:create\s+(?:\w+\s+){0,2}(?:table|index|trigger|function)|(?:alter|drop|rename)\s+(?:table|index|trigger))\s`)
	// As in "create table payments: %w".
	errorMessage = regexp.MustCompile(`: %[wvs]$|:\s*$|(?i)\bfailed$`)
	verb         = regexp.MustCompile(`%(\[\d+\])?[sqvd]`)
	downName     = regexp.MustCompile(`^(down|rollback|undo|revert)([^a-z]|$)|(Down|Rollback|Undo|Revert)([^a-z]|$)`)
)

// isDDL reports whether a string constant holds statements about tables.
func isDDL(text string) bool {
	if len(text) < len("drop table t") || !strings.ContainsAny(text, " \t\n") {
		return false
	}
	lower := strings.ToLower(text)
	hasVerb := strings.Contains(lower, "create") || strings.Contains(lower, "table") || strings.Contains(lower, "drop")
	return hasVerb && defines.MatchString(text) && !errorMessage.MatchString(text)
}

// goScripts reads the SQL in string constants. Each stands where it is used.
func goScripts(pkgs []*digest.Package) []script {
	var all []script
	for _, pkg := range pkgs {
		ddl := map[digest.String]bool{}
		for i, text := range pkg.Strings {
			if isDDL(text) {
				ddl[digest.String(i)] = true
			}
		}
		if len(ddl) == 0 || pkg.Dependency {
			continue
		}
		down := downFunctions(pkg)
		for _, fn := range pkg.Funcs {
			if !down[fn.Symbol] && !downName.MatchString(fn.Symbol.Name()) {
				all = append(all, functionScripts(pkg, fn, ddl)...)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b script) int { return cmp.Compare(a.edits[0].at.Line, b.edits[0].at.Line) })
	return all
}

func functionScripts(pkg *digest.Package, fn *digest.Func, ddl map[digest.String]bool) []script {
	var all []script
	for i, use := range fn.Instrs {
		for _, arg := range use.Args {
			value := fn.Instrs[arg]
			if value.Op != digest.Const || !ddl[value.Text] || isDownValue(pkg, fn, use) {
				continue
			}
			text := verb.ReplaceAllString(upward(pkg.Strings[value.Text]), sqltext.Gap)
			if use.Op == digest.Compute && use.Args[0] == arg { // "ALTER TABLE " + name
				text += sqltext.Gap
			}
			at := positionFrom(pkg, fn, i)
			s := script{file: at.File}
			for _, e := range sqltext.Edits(text) {
				s.edits = append(s.edits, edit{e, at})
			}
			if len(s.edits) > 0 {
				all = append(all, s)
			}
		}
	}
	return all
}

// positionFrom returns the position of the first instruction from i on that has one, or else the function's.
func positionFrom(pkg *digest.Package, fn *digest.Func, i int) finding.Position {
	for _, instr := range fn.Instrs[i:] {
		if instr.Pos.File != 0 {
			return position(pkg, instr.Pos)
		}
	}
	return position(pkg, fn.Pos)
}

func position(pkg *digest.Package, pos digest.Pos) finding.Position {
	return finding.Position{File: pkg.Strings[pos.File], Line: int(pos.Line), Column: int(pos.Column)}
}

// isDownValue reports whether an instruction stores a value in a field or variable
// such as Down, or in a list that is stored there.
func isDownValue(pkg *digest.Package, fn *digest.Func, use digest.Instr) bool {
	if use.Op != digest.Store {
		return false
	}
	address := fn.Instrs[use.Args[0]]
	if address.Op == digest.Element {
		list := address.Args[0]
		for _, instr := range fn.Instrs[list:] {
			if instr.Op == digest.Store && unconverted(fn, instr.Args[1]) == list {
				address = fn.Instrs[instr.Args[0]]
				break
			}
		}
	}
	return downName.MatchString(digest.Symbol(pkg.Strings[address.Symbol]).Name())
}

func unconverted(fn *digest.Func, ref digest.Ref) digest.Ref {
	for fn.Instrs[ref].Op == digest.Same {
		ref = fn.Instrs[ref].Args[0]
	}
	return ref
}

// downFunctions returns the functions that undo a migration:
//
//	goose.AddMigrationContext(up, down)
//	&gormigrate.Migration{Migrate: up, Rollback: down}
func downFunctions(pkg *digest.Package) map[digest.Symbol]bool {
	down := map[digest.Symbol]bool{}
	for _, fn := range pkg.Funcs {
		for _, instr := range fn.Instrs {
			n := len(instr.Args)
			if n < 2 {
				continue
			}
			before, last := fn.Instrs[unconverted(fn, instr.Args[n-2])], fn.Instrs[unconverted(fn, instr.Args[n-1])]
			isSecondOfTwo := instr.Op.IsCall() && before.Op == digest.Closure
			if last.Op == digest.Closure && (isSecondOfTwo || isDownValue(pkg, fn, instr)) {
				down[digest.Symbol(pkg.Strings[last.Symbol])] = true
			}
		}
	}
	return down
}
