package catalog

// The libraries here build SQL from calls. In a template, _x_ stands for what
// only the running program knows.

const (
	selectAll   = "SELECT * FROM _x_"
	selectWhere = selectAll + " WHERE %s"
	insertOne   = "INSERT INTO _x_ VALUES (?)"
	doNothing   = "ON CONFLICT DO NOTHING"
	doUpdate    = "ON CONFLICT DO UPDATE SET _x_ = _x_"
)

// A Rendering says how a Clause reads its operand Text.
type Rendering int

// The renderings.
const (
	AsSQL      Rendering = iota // SQL, or a map, struct or call that stands for some
	AsNames                     // it and the arguments after it are names of columns
	AsValues                    // it and the arguments after it are values, each of which gets a placeholder
	AsRow                       // a map from columns to what an insert gives them
	AsCell                      // what an insert gives the column Template
	AsModel                     // a record, whose type names the table
	AsTable                     // the name of the table
	AsColumns                   // it and the arguments after it name the only columns of the model that are written
	AsOperator                  // on a map type: Template compares each key with its value
	AsList                      // on a function or a list type: Template joins the conditions in it
	AsNegation                  // the opposite of a condition
)

func takes(r Rendering) Clause { return Clause{Text: Arg(0), As: r} }

func (c Clause) as(r Rendering) Clause { c.As = r; return c }

// adds is a Clause around a method's first argument.
func adds(template string) Clause { return Clause{Template: template, Text: Arg(0)} }

// gorm has one type for a pool, a transaction, a builder and a result.
func gorm() Library {
	return library("GORM",
		in("gorm.io/gorm github.com/jinzhu/gorm",
			top("Open", Handle{Pool}),
			on("DB", "Begin", Begin{}),
			on("DB", "Commit", End{Commit: true}),
			on("DB", "Rollback", End{}),
			on("DB", "Transaction", transacts(Arg(0))),
			on("DB", "Debug Unscoped Select Omit Order Limit Offset Group Having Joins Preload Scopes Attrs", Copy{From: Receiver}),
			on("DB", "Model", takes(AsModel)),
			on("DB", "Table", takes(AsTable)),
			top("Expr", adds("%s")),
			on("DB", "Where", adds("WHERE %s")),
			on("DB", "Not", adds("WHERE NOT (%s)")),
			on("DB", "Or", adds("OR %s")),
			on("DB", "Raw", adds("%s")),
			on("DB", "Exec", Statement{Text: Arg(0)}),
			on("DB", "Create", Statement{Template: insertOne}),
			on("DB", "Save", Statement{Template: insertOne + " " + doUpdate}),
			on("DB", "Update UpdateColumn", Statement{Template: "UPDATE _x_ SET %s = ?", Text: Arg(0)}),
			on("DB", "Updates UpdateColumns", Statement{Template: "UPDATE _x_ SET %s", Text: Arg(0)}),
			on("DB", "Delete", Statement{Template: "DELETE FROM _x_ WHERE %s", Text: Arg(1)}),
			on("DB", "First Last Take FirstOrInit", Statement{Template: selectWhere, Text: Arg(1), Into: Arg(0), Answer: OneRow}),
			on("DB", "Find", Statement{Template: selectWhere, Text: Arg(1), Into: Arg(0), Answer: Rows}),
			on("DB", "Count", Statement{Template: selectAll, Into: Arg(0), Answer: Rows}),
			on("DB", "Pluck", Statement{Template: selectAll, Into: Arg(1), Answer: Rows}),
			on("DB", "Scan", Statement{Into: Arg(0), Answer: Rows}),
			on("DB", "Row Rows", Statement{}),
			on("DB", "RowsAffected", Read{Answer: Count}),
			on("DB", "Error", Read{}),
			on("DB", Wildcard, External{}),
		),
		in("github.com/jinzhu/gorm",
			on("DB", "BeginTx", Begin{}),
			on("DB", "RollbackUnlessCommitted", End{}),
			on("DB", "New Assign", Copy{From: Receiver}),
			// This version counts a row that it finds like one that it creates.
			on("DB", "FirstOrCreate", Statement{Template: selectAll, Into: Arg(0), Answer: OneRow}),
			// As in Set("gorm:query_option", "FOR UPDATE").
			on("DB", "Set", Clause{Template: "%s", Text: Arg(1)}),
		),
		in("gorm.io/gorm",
			on("DB", "WithContext Session Distinct InnerJoins Set", Copy{From: Receiver}),
			on("DB", "Connection", Callback{Func: Arg(0)}, Handle{Connection}),
			on("DB", "Clauses", adds("%s")),
			on("DB", "CreateInBatches", Statement{Template: insertOne}),
			// A later run finds the row and counts none. One that races it is refused by the
			// unique index, if there is one. After Assign, a row that is found is updated.
			on("DB", "FirstOrCreate", Statement{Template: insertOne + " " + doNothing, Into: Arg(0)}),
			on("DB", "Assign", Clause{Template: doUpdate}),
			top("ErrDuplicatedKey", Duplicate{}),
		),
		in("gorm.io/driver/mysql", top("Open", foundRows(Arg(0)))),
		in("gorm.io/gorm/clause",
			on("Locking", "Strength", Clause{Template: "FOR %s"}),
			typed("Returning", Clause{Template: "RETURNING *"}),
			on("Insert", "Modifier", Clause{Template: doNothing}),
			on("OnConflict", "Columns", Clause{Template: "ON CONFLICT (%s)"}),
			on("OnConflict", "DoNothing", Clause{Template: doNothing}),
			on("OnConflict", "DoUpdates UpdateAll", Clause{Template: doUpdate}),
			on("OnConflict", "Where", Clause{Template: "WHERE _x_"}),
		),
	)
}

// The generic API returns its counts and rows, and takes its clauses with the handle.
func gormGenerics() Library {
	const chains = "CreateInterface ChainInterface"
	return library("GORM generics", in("gorm.io/gorm",
		top("G", Clause{Template: "%s", Text: Arg(1), On: Arg(0)}),
		on(chains, "Table", takes(AsTable)),
		on(chains, "Select Omit Order Limit Offset Group Having Joins Preload Scopes Distinct", Copy{From: Receiver}),
		on(chains, "Where", adds("WHERE %s")),
		on(chains, "Not", adds("WHERE NOT (%s)")),
		on(chains, "Or", adds("OR %s")),
		on("Interface", "Raw", adds("%s")),
		on("Interface", "Exec", Statement{Text: Arg(1)}),
		on("CreateInterface", "Create CreateInBatches", Statement{Template: insertOne}),
		on(chains, "Update", Statement{Template: "UPDATE _x_ SET %s = ?", Text: Arg(1), Answer: Count}),
		on(chains, "Updates", Statement{Template: "UPDATE _x_ SET %s", Text: Arg(1), Answer: Count}),
		on(chains, "Delete", Statement{Template: "DELETE FROM _x_", Answer: Count}),
		on(chains, "Count", Statement{Template: selectAll, Answer: Count}),
		on("ExecInterface", "First Last Take", Statement{Template: selectAll, Answer: OneRow, Returns: "*"}),
		on("ExecInterface", "Find", Statement{Template: selectAll, Answer: Rows, Returns: "*"}),
		on("ExecInterface", "Scan", Statement{Into: Arg(1), Answer: Rows}),
	))
}

func bun() Library {
	const queries = "SelectQuery InsertQuery UpdateQuery DeleteQuery"
	scans := func(template string) Statement { return Statement{Template: template, Into: Arg(1), Answer: OneRow} }
	return library("bun", in("github.com/uptrace/bun",
		typed("DB", Handle{Pool}),
		typed("Conn", Handle{Connection}),
		typed("Tx", Handle{Transaction}),
		on("DB Tx", "Begin", Begin{}),
		on("DB Conn Tx IDB", "BeginTx", Begin{}),
		on("DB Conn Tx IDB", "RunInTx", transacts(Arg(2))),
		on("Tx", "Commit", End{Commit: true}),
		on("Tx", "Rollback", End{}),
		on("DB", "Conn", Handle{Connection}),
		on("DB Tx", "Exec Query QueryRow", Statement{Text: Arg(0)}),
		on("DB Conn Tx IConn", "ExecContext QueryContext QueryRowContext", Statement{Text: Arg(1)}),
		on("DB Conn Tx IDB", "NewSelect NewInsert NewUpdate NewDelete", Copy{From: Receiver}),
		on("DB Conn Tx IDB", "NewRaw", adds("%s")),
		on(queries, "Model", takes(AsModel)),
		on(queries, "Table TableExpr ModelTableExpr", takes(AsTable)),
		on("InsertQuery UpdateQuery", "Column", takes(AsColumns)),
		on("SelectQuery", "Column", Copy{From: Receiver}),
		on("SelectQuery InsertQuery UpdateQuery", "ExcludeColumn", Copy{From: Receiver}),
		on("UpdateQuery", "OmitZero", Copy{From: Receiver}),
		top("In", Copy{From: Arg(0)}),
		on("SelectQuery", "ColumnExpr Join Relation Order OrderExpr Limit Offset", Copy{From: Receiver}),
		on("SelectQuery UpdateQuery DeleteQuery", "WherePK", Copy{From: Receiver}),
		on(queries, "Where", adds("WHERE %s")),
		on(queries, "WhereOr", adds("OR %s")),
		on("InsertQuery UpdateQuery DeleteQuery", "Returning", adds("RETURNING %s")),
		on("InsertQuery UpdateQuery", "Set", adds("SET %s")),
		on("UpdateQuery", "SetColumn", adds("SET %s = _x_")),
		on("SelectQuery", "For", adds("FOR %s")),
		on("InsertQuery", "On", adds("ON %s")),
		on("InsertQuery", "Ignore", Clause{Template: doNothing}),
		on("InsertQuery", "Replace", Clause{Template: doUpdate}),
		on("SelectQuery", "Exec", Statement{Template: selectAll}),
		on("SelectQuery", "Exists Count", Statement{Template: selectAll, Answer: Count}),
		on("InsertQuery", "Exec", Statement{Template: "INSERT INTO _x_"}),
		on("UpdateQuery", "Exec", Statement{Template: "UPDATE _x_"}),
		on("DeleteQuery", "Exec", Statement{Template: "DELETE FROM _x_"}),
		on("RawQuery", "Exec", Statement{}),
		on("SelectQuery", "Scan", scans(selectAll)),
		on("InsertQuery", "Scan", scans("INSERT INTO _x_")),
		on("UpdateQuery", "Scan", scans("UPDATE _x_")),
		on("DeleteQuery", "Scan", scans("DELETE FROM _x_")),
		on("RawQuery", "Scan", scans("")),
	))
}

// A squirrel chain holds the whole statement, which ToSql hands to a driver.
func squirrel() Library {
	const builders = "SelectBuilder InsertBuilder UpdateBuilder DeleteBuilder"
	compares := func(operator string) Clause { return Clause{Template: operator, As: AsOperator} }
	starts := func(name string, c Clause) []Row { return append(top(name, c), on("StatementBuilderType", name, c)...) }
	return library("squirrel", in("github.com/Masterminds/squirrel",
		starts("Select", adds("SELECT %s").as(AsNames)),
		starts("Insert", adds("INSERT INTO %s")),
		starts("Update", adds("UPDATE %s")),
		starts("Delete", adds("DELETE FROM %s")),
		on(builders, "PlaceholderFormat RunWith ToSql MustSql", Copy{From: Receiver}),
		on("SelectBuilder", "Columns", adds(", %s").as(AsNames)),
		on("InsertBuilder", "Columns", adds("(%s)").as(AsNames)),
		on("InsertBuilder", "Values", adds("VALUES (%s)").as(AsValues)),
		on("InsertBuilder", "SetMap", takes(AsRow)),
		on("InsertBuilder", "Options", Clause{Template: doNothing}), // the one in use is IGNORE
		on("SelectBuilder", "Join LeftJoin InnerJoin GroupBy Offset Distinct", Copy{From: Receiver}),
		top("Expr", adds("%s")),
		typed("Eq", compares("=")),
		typed("NotEq", compares("<>")),
		typed("Lt", compares("<")),
		typed("LtOrEq", compares("<=")),
		typed("Gt", compares(">")),
		typed("GtOrEq", compares(">=")),
		typed("And", Clause{Template: "AND", As: AsList}),
		typed("Or", Clause{Template: "OR", As: AsList}),
		on("SelectBuilder UpdateBuilder DeleteBuilder", "OrderBy Limit", Copy{From: Receiver}),
		on("SelectBuilder", "From", adds("FROM %s")),
		on("UpdateBuilder", "Set", adds("SET %s = ?")),
		on("UpdateBuilder", "SetMap", adds("SET %s")),
		on("SelectBuilder UpdateBuilder DeleteBuilder", "Where", adds("WHERE %s")),
		on(builders, "Suffix", adds("%s")),
		on(builders, "Exec ExecContext Query QueryContext QueryRowContext", Statement{}),
		on("SelectBuilder InsertBuilder UpdateBuilder", "QueryRow", Statement{}),
		on("RowScanner", "Scan", Read{Answer: OneRow, Into: Arg(0)}),
	))
}

// A goqu chain holds the whole statement, which ToSQL or Executor hands on.
func goqu() Library {
	const (
		path     = "github.com/doug-martin/goqu"
		datasets = "SelectDataset InsertDataset UpdateDataset DeleteDataset"
	)
	starts := func(name string, c Clause) []Row {
		return append(top(name, c), on("Database TxDatabase DialectWrapper", name, c)...)
	}
	return library("goqu",
		in(path,
			typed("Database", Handle{Pool}),
			typed("TxDatabase", Handle{Transaction}),
			on("Database", "Begin BeginTx", Begin{}),
			on("Database", "WithTx", transacts(Arg(0))),
			on("TxDatabase", "Commit", End{Commit: true}),
			on("TxDatabase", "Rollback", End{}),
			starts("From", adds("SELECT * FROM %s")),
			starts("Insert", adds("INSERT INTO %s")),
			starts("Update", adds("UPDATE %s")),
			starts("Delete", adds("DELETE FROM %s")),
			on(datasets, "Executor Prepared ToSQL", Copy{From: Receiver}),
			on("SelectDataset", "Select", Copy{From: Receiver}),
			on("InsertDataset", "Cols Rows Vals", Copy{From: Receiver}),
			on("SelectDataset UpdateDataset DeleteDataset", "Limit Order", Copy{From: Receiver}),
			on("SelectDataset UpdateDataset DeleteDataset", "Where", adds("WHERE %s")),
			on("InsertDataset UpdateDataset DeleteDataset", "Returning", Clause{Template: "RETURNING *"}),
			on("SelectDataset", "ForUpdate ForNoKeyUpdate", Clause{Template: "FOR UPDATE"}),
			// DoUpdate is not told from DoNothing, which errs towards silence.
			on("InsertDataset", "OnConflict", Clause{Template: doNothing}),
			on("UpdateDataset", "Set", adds("SET %s")),
		),
		in(path+"/exec",
			on("QueryExecutor", "Exec ExecContext Query QueryContext", Statement{}),
			on("QueryExecutor", "ScanStruct ScanVal", Statement{Into: Arg(0), Answer: Count}),
			on("QueryExecutor", "ScanStructContext ScanValContext", Statement{Into: Arg(1), Answer: Count}),
		),
	)
}

// IsCreateHook reports whether gorm or bun calls a record's method of this name before it inserts the record.
func IsCreateHook(method string) bool {
	return method == "BeforeCreate" || method == "BeforeSave" || method == "BeforeAppendModel"
}
