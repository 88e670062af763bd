// Package driver runs the suite under drivers that analyse one package at a time.
//
// One analyzer digests each of the user's packages, and links it with what its
// imports relay. Each rule is a second analyzer, which reports what that result
// holds and no import has reported.
package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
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
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/extract"
)

// New returns an engine. It reports nothing itself, and calls configure once,
// when it first meets a package outside the standard library.
func New(configure func() (*config.Config, error)) *analysis.Analyzer {
	configure = sync.OnceValues(configure)
	migrations := new(migrations)
	return &analysis.Analyzer{
		Name:       "paymentpaths",
		Doc:        "find the paths on which a package reaches Stripe",
		FactTypes:  []analysis.Fact{new(relay)},
		ResultType: reflect.TypeFor[*result](),
		Run:        func(pass *analysis.Pass) (any, error) { return run(pass, configure, migrations), nil },
	}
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
func run(pass *analysis.Pass, configure func() (*config.Config, error), migrations *migrations) *result {
	r := &result{config: new(config.Config)}
	if isStandard(pass) || isTestMain(pass.Pkg) {
		return r
	}
	if r.files = sourceFiles(pass); len(r.files) == 0 {
		return r
	}
	r.imports = importsOf(pass.TypesInfo, r.files)

	c, err := configure()
	if err != nil {
		if inMainModule(pass) {
			r.program = &check.Program{Problems: []finding.Step{configProblem(err)}}
		}
		return r
	}
	r.config = c
	if !isOwn(pass, c) {
		return r
	}

	pkg, own := digestPackage(pass, r.files, c)
	units := gather(pass, r.imports)
	if pass.Pkg.Name() != "main" {
		export(pass, units, own)
	}
	// No driver shows a dependency's diagnostics, so its importers speak for it.
	if inMainModule(pass) {
		dir := filepath.Dir(pass.Fset.File(r.files[0].FileStart).Name())
		r.link(pkg, own, units, func() (*schema.Files, error) { return migrations.of(c, dir) })
	}
	return r
}

func configProblem(err error) finding.Step {
	if bad, ok := errors.AsType[*config.Error](err); ok && bad.Line > 0 {
		return finding.Step{Position: finding.Position{File: bad.File, Line: bad.Line, Column: 1}, Note: bad.Reason}
	}
	return finding.Step{Note: err.Error()}
}

// digestPackage returns the digest of the package in hand, and the unit that
// carries it to importers.
func digestPackage(pass *analysis.Pass, files []*ast.File, c *config.Config) (pkg *digest.Package, u unit) {
	u = unit{Path: pass.Pkg.Path(), Main: inMainModule(pass)}
	defer func() {
		if cause := recover(); cause != nil {
			pkg = &digest.Package{Path: u.Path, Strings: []string{""}}
			u.Fault = fmt.Sprintf("internal error in %s: %v", u.Path, cause)
		}
	}()
	pkg = extract.Package(pass.Fset, pass.Pkg, pass.TypesInfo, files)
	u.Pays = check.Pays(c, pkg)
	if !pkg.Main && !isEmpty(pkg) {
		u.Data, _ = pkg.MarshalBinary() // it cannot fail
	}
	return pkg, u
}

// link fills in the program that pkg makes with its imports. Their digests are
// decoded only if there is a payment to find.
func (r *result) link(pkg *digest.Package, own unit, units []unit, findSchema func() (*schema.Files, error)) {
	units = append(units, own)
	pays := slices.ContainsFunc(units, func(u unit) bool { return u.Pays })

	var pkgs []*digest.Package
	var faults []finding.Step
	r.main = map[string]bool{}
	for _, u := range units {
		next := pkg
		switch {
		case u.Fault != "":
			faults = append(faults, finding.Step{Note: u.Fault})
			continue
		case u.Path == own.Path:
		case !pays:
			continue
		default:
			next = new(digest.Package)
			if err := next.UnmarshalBinary(u.Data); err != nil {
				faults = append(faults, finding.Step{Note: fmt.Sprintf("internal error in %s: %v", u.Path, err)})
				continue
			}
		}
		pkgs = append(pkgs, next)
		if u.Main {
			for _, file := range check.Files(next) {
				r.main[file] = true
			}
		}
	}

	if pays {
		slices.SortFunc(pkgs, func(a, b *digest.Package) int { return cmp.Compare(a.Path, b.Path) })
		files, err := findSchema()
		if err != nil {
			faults = append(faults, finding.Step{Note: err.Error()})
		}
		r.program = check.Link(context.Background(), r.config, pkgs, schema.New(files, pkgs), pkg.Main)
	} else {
		r.program = check.Describe(pkgs...)
	}
	r.program.Problems = append(r.program.Problems, faults...)
}
