package schema

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// migrations tells for which struct types a program has its mapper change the database.
type migrations struct {
	created map[digest.Symbol]bool // their tables are made from their tags
	indexed map[digest.Symbol]bool // calls give them indexes besides
}

// findMigrations looks for the types in calls such as these:
//
//	db.AutoMigrate(&Order{}, &Toll{})
//	db.NewCreateTable().Model((*Toll)(nil))
//	db.Model(&Toll{}).AddUniqueIndex("by_crossing", "crossing")
//
// Values are not followed. A call counts for every struct that its function puts
// in an interface; if there is none, for every struct in a []any literal.
func findMigrations(pkgs []*digest.Package) migrations {
	m := migrations{map[digest.Symbol]bool{}, map[digest.Symbol]bool{}}
	var listed []digest.Symbol
	var indirect []map[digest.Symbol]bool
	for _, pkg := range pkgs {
		usesMapper := slices.ContainsFunc(pkg.Imports, isMapper)
		for _, fn := range pkg.Funcs {
			listed = append(listed, listedTypes(pkg, fn)...)
			for _, instr := range fn.Instrs {
				if !usesMapper || !instr.Op.IsCall() {
					continue
				}
				marks := m.marksOf(digest.Symbol(pkg.Strings[instr.Symbol]))
				if marks == nil {
					continue
				}
				types := givenTypes(pkg, fn, instr)
				for _, symbol := range types {
					marks[symbol] = true
				}
				if len(types) == 0 {
					indirect = append(indirect, marks)
				}
			}
		}
	}
	for _, marks := range indirect {
		for _, symbol := range listed {
			marks[symbol] = true
		}
	}
	return m
}

func isMapper(path string) bool {
	return path == "gorm.io/gorm" || path == "github.com/jinzhu/gorm" || path == "github.com/uptrace/bun"
}

func (m migrations) marksOf(callee digest.Symbol) map[digest.Symbol]bool {
	if isMapper(callee.Package()) {
		switch callee.Name() {
		case "AutoMigrate", "CreateTable", "NewCreateTable", "ResetModel":
			return m.created
		case "AddUniqueIndex", "NewCreateIndex":
			return m.indexed
		}
	}
	return nil
}

// givenTypes returns the types that a call lists, or else all that its function puts in an interface.
func givenTypes(pkg *digest.Package, fn *digest.Func, call digest.Instr) []digest.Symbol {
	candidates := fn.Instrs
	if name := digest.Symbol(pkg.Strings[call.Symbol]).Name(); name == "AutoMigrate" || name == "CreateTable" {
		candidates = nil
		if last := fn.Instrs[call.Args[len(call.Args)-1]]; last.Op == digest.List {
			for _, arg := range last.Args {
				candidates = append(candidates, fn.Instrs[arg])
			}
		}
	}
	var types []digest.Symbol
	for _, instr := range candidates {
		if isBoxedStruct(instr, fn) {
			types = append(types, digest.Symbol(pkg.Strings[instr.Symbol]))
		}
	}
	return types
}

func isBoxedStruct(instr digest.Instr, fn *digest.Func) bool {
	if instr.Op != digest.Box || instr.Flags&digest.Anything == 0 {
		return false
	}
	class := fn.Instrs[instr.Args[0]].Class
	return class == digest.Struct || class == digest.Pointer
}

// listedTypes returns the struct types that a function puts in a []any, or lists in a call of a migrating helper.
func listedTypes(pkg *digest.Package, fn *digest.Func) []digest.Symbol {
	var values []digest.Ref
	for _, instr := range fn.Instrs {
		switch {
		case instr.Op == digest.Store && fn.Instrs[instr.Args[0]].Op == digest.Element:
			values = append(values, instr.Args[1])
		case len(instr.Args) == 0:
		case instr.Op == digest.Append, instr.Op.IsCall() && strings.Contains(pkg.Strings[instr.Symbol], "igrat"):
			values = append(values, instr.Args...)
			if last := fn.Instrs[instr.Args[len(instr.Args)-1]]; last.Op == digest.List {
				values = append(values, last.Args...)
			}
		}
	}
	var types []digest.Symbol
	for _, ref := range values {
		if instr := fn.Instrs[ref]; isBoxedStruct(instr, fn) {
			types = append(types, digest.Symbol(pkg.Strings[instr.Symbol]))
		}
	}
	return types
}
