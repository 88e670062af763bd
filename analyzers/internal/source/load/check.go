package load

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/extract"
)

// An Extractor has the form of extract.Package.
type Extractor = func(*token.FileSet, *types.Package, *types.Info, []*ast.File) *digest.Package

// A reading is what comes of type-checking one package in full.
type reading struct {
	data  []byte // the encoded digest of all that is sound, or nil if nothing is
	fault error  // the first error that is the package's own
	hole  error  // its first use of an import's faulty declaration
	cgo   []*pkg // the packages whose translation by cgo may fill the holes
}

// A checker holds the syntax and types of one package, which die with it.
type checker struct {
	reading
	fset   *token.FileSet
	files  []*ast.File
	faults []token.Pos
	errors []types.Error
}

// read type-checks the root p, and digests as much of it as is sound.
func (u *universe) read(p *pkg, digestOf Extractor) reading {
	// Positions in imports are those of excerpts, which vary with the other roots.
	// In a file set that starts where theirs ends, they lead nowhere.
	c := &checker{fset: token.NewFileSet()}
	c.fset.AddFile("", u.fset.Base(), 0)
	if err := c.run(u, p, digestOf); err != nil {
		c.fault, c.cgo = errors.Join(c.fault, err), nil
	}
	return c.reading
}

func (c *checker) run(u *universe, p *pkg, digestOf Extractor) (err error) {
	defer recoverAs(&err)
	sources, err := p.read()
	if err != nil {
		return err
	}
	for _, s := range sources {
		c.parse(p, s)
	}
	if len(c.files) == 0 {
		return errors.New("no file can be parsed")
	}
	info := &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
	config := &types.Config{
		Importer:    importer{u, p},
		Sizes:       u.sizes,
		GoVersion:   p.language(),
		FakeImportC: true,
		Error:       c.typeError,
	}
	checked, _ := config.Check(p.ImportPath, c.fset, c.files, info)
	c.findHoles(u, p, checked, info)

	var broken []digest.Symbol
	if c.fault != nil || c.hole != nil {
		broken = extract.SetAside(info, c.files, c.faults)
	}
	d := digestOf(c.fset, checked, info, c.files)
	if len(broken) > 0 {
		sound := map[digest.Symbol]bool{} // a method may be declared twice
		for _, fn := range d.Funcs {
			sound[fn.Symbol] = true
		}
		d.Broken = slices.DeleteFunc(broken, func(s digest.Symbol) bool { return sound[s] })
	}
	c.data, err = d.MarshalBinary()
	return err
}

func (c *checker) parse(p *pkg, s source) {
	const mode = parser.ParseComments | parser.SkipObjectResolution
	file, err := parser.ParseFile(c.fset, s.name, s.text, mode)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		c.fault = cmp.Or[error](c.fault, list[0])
		text, emptied := mend(s.text)
		if file, err = parser.ParseFile(c.fset, s.name, text, mode); err != nil {
			return
		}
		for _, offset := range emptied {
			c.faults = append(c.faults, file.FileStart+token.Pos(offset))
		}
	}
	if file.Name.Name == p.Name { // go list has reported any other
		extract.TrimTables(file)
		c.files = append(c.files, file)
	}
}

func (c *checker) typeError(err error) {
	e, _ := errors.AsType[types.Error](err)
	isUnused := e.Soft && strings.Contains(e.Msg, "not used") // which stops a build, but leaves the meaning plain
	isContinuation := strings.HasPrefix(e.Msg, "\t")          // which points at the other, sound declaration
	if !isUnused && !isContinuation {
		c.errors, c.faults = append(c.errors, e), append(c.faults, e.Pos)
	}
}

// findHoles looks for uses of C and of the faulty declarations of imports. The type
// checker passes over both in silence.
func (c *checker) findHoles(u *universe, p *pkg, checked *types.Package, info *types.Info) {
	var first *ast.Ident
	faulty := map[*types.Package]bool{}
	for id, object := range info.Uses {
		if from := object.Pkg(); from != checked && from != nil && extract.IsFaulty(object) {
			faulty[from] = true
			if first == nil || id.Pos() < first.Pos() {
				first = id
			}
		}
	}
	if first != nil {
		c.hole = fmt.Errorf("%s: the declaration of %s in %s does not type-check",
			c.fset.Position(first.Pos()), first.Name, info.Uses[first].Pkg().Path())
	}
	if p.usesCgo() {
		c.hole, c.cgo = cmp.Or(c.hole, errors.New("it uses C")), []*pkg{p}
	}
	c.cgo = append(c.cgo, u.cgoBehind(faulty)...)
	for _, e := range c.errors {
		if c.fault == nil && (c.hole == nil || !c.mayFollowFromHole(e, info)) {
			c.fault = e
		}
	}
	if c.fault != nil { // it would not build even so, and the C compiler can take a minute
		c.cgo = nil
	}
}

// mayFollowFromHole reports whether an error is in a declaration that uses something
// invalid, as when a number is added to a value whose type comes from C.
func (c *checker) mayFollowFromHole(e types.Error, info *types.Info) bool {
	if strings.HasPrefix(e.Msg, "undefined: ") {
		return false
	}
	for _, file := range c.files {
		for _, decl := range file.Decls {
			if e.Pos < decl.Pos() || e.Pos >= decl.End() {
				continue
			}
			for node := range ast.Preorder(decl) {
				id, _ := node.(*ast.Ident)
				if object := info.Uses[id]; object != nil && (object.Name() == "C" || extract.IsFaulty(object)) {
					return true
				}
			}
		}
	}
	return false
}

// recoverAs turns a panic into an error. It must be deferred.
func recoverAs(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("internal error: %v", r)
	}
}
