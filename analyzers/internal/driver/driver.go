// Package driver runs the suite under drivers that analyse one package at a time.
//
// One analyzer digests each of the user's packages, and links it with what its
// imports relay. Each rule is a second analyzer, which reports what that result
// holds and no import has reported.
package driver

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/chargeonce/chargeonce/analyzers/internal/check"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/extract"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sdk"
)

// New returns an engine. It reports nothing itself, and calls configure once,
// when it first meets a package outside the standard library.
func New(configure func() (*config.Config, error)) *analysis.Analyzer {
	return NewWithShelf(configure, "")
}

// NewWithShelf returns an engine that keeps the bulk of its facts on a shelf.
func NewWithShelf(configure func() (*config.Config, error), shelf Shelf) *analysis.Analyzer {
	e := &engine{configure: sync.OnceValues(configure), shelf: shelf}
	return &analysis.Analyzer{
		Name:       "paymentpaths",
		Doc:        "find the paths on which a package reaches Stripe",
		FactTypes:  []analysis.Fact{new(relay)},
		ResultType: reflect.TypeFor[*result](),
		Run:        func(pass *analysis.Pass) (any, error) { return e.run(pass), nil },
	}
}

// An engine holds what all the packages of one process share.
type engine struct {
	configure  func() (*config.Config, error)
	shelf      Shelf
	migrations migrations
	digests    sync.Map // by the hash of their encoding
}

// FindConfig returns the configuration for the working directory.
func FindConfig() (*config.Config, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return config.Find(dir, "")
}

// A result is what the engine hands to the rules.
type result struct {
	files   []*ast.File      // other than tests
	imports []*types.Package // of those files
	config  *config.Config
	program *check.Program  // nil if the package is not one to report on
	main    map[string]bool // the files of the program that belong to a main module
}

func (r *result) checker() *check.Checker {
	return check.New(r.program, r.config, func(file string) bool { return r.main[file] })
}

// run makes trouble a part of the result, to be reported as a diagnostic. An
// error would not do: go vet drops those of dependencies, and shows the others
// only until the package is cached.
func (e *engine) run(pass *analysis.Pass) *result {
	r := &result{config: new(config.Config)}
	if isStandard(pass) || isTestMain(pass.Pkg) || catalog.IsStripe(pass.Pkg.Path()) {
		return r
	}
	if r.files = sourceFiles(pass); len(r.files) == 0 {
		return r
	}
	r.imports = importsOf(pass.TypesInfo, r.files)

	c, err := e.configure()
	if err != nil {
		if inMainModule(pass) {
			r.program = &check.Program{Problems: []finding.Step{configProblem(err)}}
		}
		return r
	}
	r.config = c

	below, from := gather(pass, r.imports)
	if isFork(pass.Pkg) {
		below.Forks = append(below.Forks, pass.Pkg.Path())
	}
	if below.Forks.Hold(pass.Pkg.Path()) {
		pass.ExportPackageFact(&relay{Library: true, Forks: below.Forks})
		return r
	}
	own := unit{Path: pass.Pkg.Path(), Main: inMainModule(pass), Dependency: !isOwn(pass, c)}
	if own.Dependency && !below.Library && !importsStripe(r.imports) {
		return r
	}

	pkg := own.fill(pass, r.files, below.Forks)
	pays := own.Fault != "" || check.Pays(c, pkg)
	// With a second import, the package could be the first to join two halves of a path.
	allTold := below.Pays && len(from) == 1 && !below.Unlinked && !pays && isPassive(c, pkg)
	below.Pays, below.Library, below.Unlinked = below.Pays || pays, own.Dependency, !own.Main
	if pass.Pkg.Name() != "main" {
		export(pass, e.shelf, below, from, own)
	}
	// No driver shows a dependency's diagnostics, so its importers speak for it.
	if own.Main {
		below.Pays = below.Pays && !allTold
		e.link(pass, r, pkg, own, below)
	}
	return r
}

func configProblem(err error) finding.Step {
	if bad, ok := errors.AsType[*config.Error](err); ok && bad.Line > 0 {
		return finding.Step{Position: finding.Position{File: bad.File, Line: bad.Line, Column: 1}, Note: bad.Reason}
	}
	return finding.Step{Note: err.Error()}
}

// fill returns the digest of the package in hand, and has u carry it to importers.
func (u *unit) fill(pass *analysis.Pass, files []*ast.File, forks sdk.Forks) (pkg *digest.Package) {
	defer func() {
		if cause := recover(); cause != nil {
			pkg = &digest.Package{Path: u.Path, Strings: []string{""}, Missing: true}
			u.Fault = fmt.Sprintf("internal error in %s: %v", u.Path, cause)
		}
	}()
	pkg = extract.Package(pass.Fset, pass.Pkg, pass.TypesInfo, files)
	pkg.Dependency = u.Dependency
	if len(forks) > 0 {
		pkg.Rename(forks.Renamer())
	}
	if !pkg.Main && !isEmpty(pkg) {
		u.Data, _ = pkg.MarshalBinary() // plain data always encodes
	}
	return pkg
}

// link fills in the program that pkg makes with its imports. Their digests are
// fetched and decoded only if there is a payment to find.
func (e *engine) link(pass *analysis.Pass, r *result, pkg *digest.Package, own unit, below relay) {
	units := []unit{own}
	if below.Pays {
		units = distinctUnits(append(below.allUnits(pass), own))
	}
	var pkgs []*digest.Package
	problems := lackingSymbols(r.config, pass.Pkg, r.imports)
	r.main = map[string]bool{}
	for _, u := range units {
		next := pkg
		if u.Fault == "" && u.Path != own.Path {
			var err error
			if next, err = e.decode(u.Data); err != nil {
				u.Fault = fmt.Sprintf("internal error in %s: %v", u.Path, err)
			}
		}
		if u.Fault != "" {
			problems = append(problems, finding.Step{Note: u.Fault})
			continue
		}
		pkgs = append(pkgs, next)
		if u.Main {
			for _, file := range check.Files(next) {
				r.main[file] = true
			}
		}
	}

	if below.Pays {
		files, err := e.migrations.of(r.config, filepath.Dir(pass.Fset.Position(r.files[0].Package).Filename))
		if err != nil {
			problems = append(problems, finding.Step{Note: err.Error()})
		}
		r.program = check.Link(context.Background(), r.config, pkgs, schema.New(files, pkgs), pkg.Main)
	} else {
		r.program = check.Describe(pkgs...)
	}
	r.program.Problems = append(r.program.Problems, problems...)
}

// decode returns a digest, which all the packages of one process share.
func (e *engine) decode(data []byte) (*digest.Package, error) {
	key := sha256.Sum256(data)
	if pkg, ok := e.digests.Load(key); ok {
		return pkg.(*digest.Package), nil
	}
	pkg := new(digest.Package)
	if err := pkg.UnmarshalBinary(data); err != nil {
		return nil, err
	}
	e.digests.Store(key, pkg)
	return pkg, nil
}

// lackingSymbols returns a problem for each declared symbol that its package lacks, if
// that is pkg or an import. Of an import, only what it exports may be in sight.
func lackingSymbols(c *config.Config, pkg *types.Package, imports []*types.Package) []finding.Step {
	var problems []finding.Step
	for _, symbol := range config.Symbols(c) {
		path, owner, name := symbol.Split()
		declarer := pkg
		if path != pkg.Path() {
			i := slices.IndexFunc(imports, func(p *types.Package) bool { return p.Path() == path })
			if i < 0 || !token.IsExported(cmp.Or(owner, name)) {
				continue
			}
			declarer = imports[i]
		}
		if err := config.CheckDeclared(symbol, declarer); err != nil {
			problems = append(problems, finding.Step{Note: err.Error()})
		}
	}
	return problems
}
