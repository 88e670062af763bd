package catalog

// Roles of injection containers. The call graph turns each constructor into a
// function that calls it with what the others provide.
type (
	// Module marks a function that makes a container, or an option for one, from
	// the options that start at the argument From.
	Module struct {
		Kind ModuleKind
		From Operand
	}

	// Container marks a function that is given functions or values, from the
	// argument From on, for a container to use as Does says.
	Container struct {
		Does  ContainerUse
		In    Operand // the container; if zero, the function returns an option
		Name  Operand // that the result is provided under
		From  Operand
		Value bool // it takes what it is given as it is, and does not call it
	}

	// Annotate marks a function that returns its first argument with the
	// annotations that follow it, or a struct that holds both.
	Annotate struct{}

	// Annotation marks a function or field that says under which type or tag a
	// constructor's results are provided, or its parameters are looked up.
	Annotation struct {
		Params bool   // it speaks of the parameters
		Types  bool   // its arguments point to the types
		Tag    string // its arguments are the values of this tag; "" for whole tags, one for each
		Hook   bool   // it says none of that: its argument is a function that the container calls
	}

	// Bundle marks a type that a struct embeds so that each of its fields is
	// injected or provided by itself.
	Bundle struct{}

	// Resolve marks a function that returns what the container In holds of its result's type.
	Resolve struct {
		In, Name Operand
		Fields   bool // the result is a struct, whose fields that have an InjectTag are filled
	}
)

// InjectTag is the struct tag that Resolve goes by. Its value is a name.
const InjectTag = "do"

// A ModuleKind says what a Module makes.
type ModuleKind int

// The kinds of module.
const (
	Options     ModuleKind = iota // a list of options, and no more
	Scoped                        // one whose decorators apply only within it
	Application                   // a container, within its receiver if it has one
)

// A ContainerUse says what a container does with a function or value.
type ContainerUse int

// The uses.
const (
	Provides  ContainerUse = iota // calls it for its results
	Invokes                       // calls it for its effect
	Decorates                     // calls it for results that replace what is provided
	Populates                     // sets what it points to
)

func (Module) role()     {}
func (Container) role()  {}
func (Annotate) role()   {}
func (Annotation) role() {}
func (Bundle) role()     {}
func (Resolve) role()    {}
