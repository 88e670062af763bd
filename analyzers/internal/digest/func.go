package digest

// A Func is the body of a function, method, closure or package initializer, in
// static single assignment form.
//
// Pointers are transparent: an instruction that yields an address stands for
// what is stored there, so that p, *p and &p all have the same fields.
type Func struct {
	Symbol    Symbol // closures are numbered within their parent, as in "Run$1"
	Pos       Pos
	Method    bool // the first parameter is a receiver
	Closure   bool
	Synthetic bool // it has no source: a wrapper for a method value
	Instrs    []Instr
	Blocks    []Block // the first is the entry
}

// A Ref is an index into its function's Instrs.
type Ref int32

// A Block is a run of instructions that starts where the block before it ends.
// If it has two successors, it ends in an If and the first is for true.
type Block struct {
	End          Ref
	Preds, Succs []int32
}

// An Instr is one instruction, and the value that it yields.
type Instr struct {
	Op     Op
	Class  Class
	Flags  Flags
	Index  int32
	Args   []Ref
	Symbol String
	Text   String
	Type   String // the value's named type, seen through pointers, lists and channels
	Pos    Pos
}

// An Op says what an instruction does, and what its other fields mean.
type Op uint8

// The instructions.
const (
	Opaque  Op = iota // a value of which nothing is known
	Const             // Text is its value; a zero value has the Zero flag
	Param             // the parameter Index, called Text
	Free              // the captured variable Index, called Text; Symbol names it across closures
	Global            // the package-level variable Symbol
	Alloc             // a new zero variable, map, slice or channel; Symbol names it if it is captured
	Closure           // the function Symbol, with Args as its captured variables
	List              // the slice of Args that a variadic call makes
	Field             // the field Symbol of Args[0]
	Element           // the element of Args[0] at the index or key Args[1]
	Load              // a copy of what Args[0] holds now
	Same              // Args[0] under another type, or a slice of it
	Box               // Args[0], whose type is Symbol, as an interface value
	Assert            // Args[0], asserted to have the type Type
	Compute           // the operator Text applied to Args
	Append            // Args[0] with the elements of Args[1] added
	Phi               // one of Args, by the predecessor that control came from
	Next              // the next (ok, key, value) of a range over the map or string Args[0]
	Result            // the component Index of the tuple Args[0]
	Receive           // a value from the channel Args[0]
	Select            // the choice that a select makes; each case starts with its Receive or Send
	Call              // a call of the function Symbol with Args, the receiver first
	Invoke            // a call of the interface method Symbol, whose signature is Text, on Args[0]
	Apply             // a call of the function value Args[0] with the rest of Args
	Store             // writes Args[1] to Args[0]
	Send              // sends Args[1] on the channel Args[0]
	If                // branches on Args[0]
	Return            // returns Args
	Unwind            // runs the deferred calls
)

// IsCall reports whether op is Call, Invoke or Apply.
func (op Op) IsCall() bool { return op == Call || op == Invoke || op == Apply }

// A Class is as much of a value's type as linking needs.
type Class uint8

// The classes. Those from Pointer on refer to memory that others may write.
const (
	Void Class = iota
	Bool
	Number
	Text
	Struct // or an array
	Tuple
	Error
	Scalar // a pointer to a boolean, number or string
	Pointer
	Slice
	Map
	Chan
	Function
	Dynamic // an interface or type parameter, other than error
)

// Shared reports whether a copy of such a value sees later writes to the original.
func (c Class) Shared() bool { return c >= Pointer }

// Flags qualify an instruction.
type Flags uint16

// The flags.
const (
	Zero       Flags = 1 << iota // a Const or Alloc that is nil, false, 0 or empty
	OnReceiver                   // a Call whose first argument is a receiver
	Go                           // a call that starts a goroutine
	Deferred                     // a call that runs at Unwind
	Carried                      // a Compute or Append whose result comes back as its own operand
	Chosen                       // a Receive or Send that is a case of a select
	Signal                       // a Receive whose element type is the empty struct
	Wired                        // the value may be or hold a function, interface or channel, other than in a field
	Anything                     // a Box whose interface has no methods
	Partial                      // a Same that takes part of a slice or string
)
