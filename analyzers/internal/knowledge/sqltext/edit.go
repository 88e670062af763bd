package sqltext

// An Edit is one thing that a migration does to a table. Names are in lower case, without quotes.
type Edit struct {
	Op     Op
	Offset int // of its statement in the text, in bytes

	// Table is "" if the statement does not need to name it, as in DROP INDEX, and
	// Gap if the name is only put together when it runs.
	Table     string
	Namespace string // the schema that qualifies Table, if any

	Name     string // of the column, index, trigger or function; "" if the database is to choose one
	NewName  string
	IfAbsent bool // IF NOT EXISTS

	Parts []Edit // the columns and constraints of a new table

	Default Expr
	Null    bool // the column is NULL in a row whose insert does not name it
	Moving  bool // ON UPDATE CURRENT_TIMESTAMP

	// Columns are those of an index, or those that a trigger or function rewrites on every update.
	Columns    []string
	Where      []Test // the condition of a partial index
	Primary    bool
	Constraint bool // the index comes with a constraint, and not from CREATE INDEX
	NullsEqual bool // NULLS NOT DISTINCT

	Function string   // the one that a trigger runs
	Fills    []string // all the columns to which a trigger or function assigns
	OnUpdate bool     // a trigger runs on every update
}

// An Op says what an Edit does.
type Op int

// The edits. Indexes that are not unique are left out.
const (
	Unread      Op = iota // something that could not be read, and that may add a unique index
	CreateTable           // with Parts
	CreateOther           // a table that is none of the service's: a temporary one, or ClickHouse's
	DropTable
	RenameTable  // to NewName
	AddColumn    // with Default, Null and Moving
	ModifyColumn // likewise, in place of what the column had
	SetDefault   // to Default
	DropColumn
	RenameColumn // to NewName
	AddIndex     // on Columns
	DropIndex    // or a constraint of any kind
	RenameIndex  // to NewName
	AddTrigger   // with Function, or with a body of its own
	DropTrigger
	AddFunction // with Columns and Fills
)
