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
	Synthetic bool    // it has no source: a wrapper for a method value
	Instrs    []Instr // parameters first; constants and other operands in no block last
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

// The instructions. Those from Free to Element are addresses, and have the
// Class and Type of what is stored there.
const (
	Opaque  Op = iota // a value of which nothing is known
	Const             // Text is its value; a zero value has the Zero flag
	Param             // the parameter Index, called Text
	Free              // the captured variable Index, called Text; Symbol names it if it is ever assigned
	Global            // the package-level variable Symbol
	Alloc             // a new zero variable, called Text; Symbol names it if it is captured
	Field             // the field Symbol of Args[0], which is its number Index
	Element           // the element of Args[0] at the index or key Args[1]
	Load              // a copy of what Args[0] holds now
	Make              // a new map, slice or channel
	Closure           // the function Symbol, with Args as its captured variables
	List              // the slice of Args that a variadic call makes
	Same              // Args[0] under another type, or a part of it
	Box               // Args[0], whose type is Symbol, as an interface value
	Compute           // the operator Text applied to Args
	Append            // Args[0] with the elements of Args[1] added
	Phi               // one of Args, by the predecessor that control came from
	Next              // a step of a range over the map or string Args[0]: ok, then the key
	Result            // the result Index of Args[0]; of a Load, Same or Receive, its "ok"
	Receive           // a value from the channel Args[0]
	Select            // whether a select chose the Receive or Send Args[0]
	Call              // a call of the function Symbol with Args, the receiver first
	Invoke            // a call of the interface method Symbol, whose signature is Text, on Args[0]
	Apply             // a call of the function value Args[0] with the rest of Args
	Store             // writes Args[1] to Args[0]
	Send              // sends Args[1] on the channel Args[0]
	If                // branches on Args[0]
	Return            // returns Args
	Unwind            // runs the deferred calls
	Delete            // removes the key Args[1] from the map Args[0]
	Recover           // stops a panic
)

// IsAddress reports whether op yields the address of a variable.
func (op Op) IsAddress() bool { return Free <= op && op <= Element }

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
	Zero       Flags = 1 << iota // a Const or Make that is nil, false, 0 or empty
	OnReceiver                   // a Call whose first argument is a receiver
	Fallible                     // a call whose last result, number Index, is an error
	Go                           // a call that starts a goroutine
	Deferred                     // a call that runs at Unwind
	Chosen                       // a Receive or Send that is a case of a select
	Signal                       // a Receive whose element type is the empty struct
	Wired                        // the value may be or hold a function, interface or channel, other than in a field
	Channels                     // it is or holds a channel, likewise
	Anything                     // a Box whose interface has no methods
	Address                      // a Box that fmt prints with a memory address in it
	Partial                      // a Same that takes part of a slice or string, up to Index if that is a constant
	Unencoded                    // a Field that encoding/json leaves out
	Retyped                      // a Same that converts one struct type to another
)
