// Package digest defines what the suite remembers of a package once its syntax
// and types are gone: each function as a short list of instructions, and the
// method sets, conversions and directives that linking needs.
//
// A digest is plain data. It depends only on its own package's source and on
// the declarations of its imports, never on the catalog or the settings, so it
// can be cached and passed on as an analysis fact.
package digest

// A Package is the digest of one Go package.
type Package struct {
	Path        string
	Main        bool
	Imports     []string
	Strings     []string // the table that every String indexes; the first is ""
	Generated   []string // the files that are marked as generated
	Funcs       []*Func
	Types       []Type
	Interfaces  []Interface
	Conversions []Conversion
	Directives  []Directive
	Structs     []Record
	// Broken lists the functions whose bodies could not be read. They are not
	// among Funcs, and whatever a call of one yields is unknown.
	Broken []Symbol
	// Missing says that none of the package could be read: only Path, Main and
	// Imports are set.
	Missing bool
	// Dependency says that the package is no part of the user's own code. Its
	// bodies are followed, but it has no triggers and nothing is reported in it.
	Dependency bool
}

// A String is an index into its package's Strings.
type String int32

// A Pos is a place in a source file. The zero Pos is nowhere.
type Pos struct {
	File         String
	Line, Column int32
}

// A Type is a named, concrete type that has methods.
type Type struct {
	Symbol  Symbol
	Methods []Method // of the pointer type, sorted by name
}

// A Record is a named struct type, as object mappers and injection containers see it.
type Record struct {
	Symbol Symbol
	Fields []RecordField
}

// A RecordField is an exported or embedded field of a Record.
type RecordField struct {
	Name, Tag string
	Type      Symbol // as in Instr
	Class     Class
	Embedded  bool
	Pos       Pos
}

// A Method is one member of a method set.
type Method struct {
	Name      string
	Signature String
	Func      Symbol   // where the method is declared
	Via       []Symbol // the embedded fields that it is promoted through
	Abstract  bool     // it is declared by an embedded interface
	Params    int      // not counting the receiver
	Results   []Class
	Answer    string // of an interface's method: the name of its first result
}

// An Interface is an interface type that the package calls a method of.
type Interface struct {
	Symbol  Symbol
	Methods []Method // only Name, Signature, Params and Answer are set
}

// A Conversion records that a value of one type becomes an interface value or a
// type argument somewhere in the package.
type Conversion struct{ From, To Symbol }

// A Directive is a //chargeonce: comment.
type Directive struct {
	Text         string // what follows "//chargeonce:"
	File         string
	Line, Column int
	First, Last  int    // the lines that it speaks of
	Target       Symbol // the function or interface method that it documents, if any
}
