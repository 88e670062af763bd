package catalog

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

func stores() []Library {
	return []Library{redis(), dynamoDB(), mongoDB(), firestore(), spanner()}
}

func redis() Library {
	const (
		either  = payment.Claim | payment.Lock
		streams = "Redis stream entries"
	)
	deletes := func(script Operand) Release { return Release{Family: "redis", If: contains(script, "", "del")} }
	// A script that sets a key if there is none is taken to answer whether it did.
	takes := func(script, keys Operand) Acquire {
		return Acquire{Kind: either, Family: "redis", Name: keys, If: contains(script, "", "nx")}
	}
	// A command is declared by cmdable, for the clients, and by one interface:
	// Cmdable in v8, and one for each group of commands in v9.
	commands := func(v8 bool) []Row {
		command := func(group, names string, role Role) []Row {
			if v8 {
				group = ""
			}
			return on("cmdable "+group+"Cmdable", names, role)
		}
		return slices.Concat(
			command("String", "SetNX", Acquire{Kind: either, Family: "redis", Name: Arg(1), Expiry: Arg(3)}),
			command("String", "MSetNX", Acquire{Kind: either, Family: "redis", Name: Arg(1)}),
			command("String", "SetArgs", Acquire{
				Kind: either, Family: "redis", Name: Arg(1), If: contains(Arg(3), "Mode", "NX"), Answer: Refusal,
				Expiry: Arg(3), ExpiryField: "TTL",
				// With GET the answer is the value that was there, so it is the winner who gets redis.Nil.
				Inverted: equals(Arg(3), "Get", "true"),
			}),
			command("Generic", "Expire ExpireNX PExpire", Expire{Family: "redis", Name: Arg(1), After: Arg(2)}),
			command("Generic", "ExpireAt PExpireAt", Expire{Family: "redis", Name: Arg(1), At: Arg(2)}),
			command("String", "Incr IncrBy", attempt()),
			command("Hash", "HIncrBy", attempt()),
			command("SortedSet", "ZAddNX", Acquire{Kind: payment.Claim, Family: "redis", Plain: true}),
			command("Hash", "HSetNX", Acquire{Kind: either, Family: "redis", Name: Arg(2)}),
			command("Set", "SAdd", Acquire{Kind: payment.Claim, Family: "redis", Name: Arg(2), Plain: true}),
			command("Generic", "Del", Release{Family: "redis", Name: Arg(1)}),
			command("", "Unlink", Release{Family: "redis", Name: Arg(1)}),
			command("String", "GetDel", Release{Family: "redis", Name: Arg(1)}),
			command("Hash", "HDel", Release{Family: "redis", Name: Arg(2)}),
			command("Set", "SRem", Release{Family: "redis", Name: Arg(2)}),
			command("ScriptingFunctions", "Eval", deletes(Arg(1))),
			command("ScriptingFunctions", "Eval", takes(Arg(1), Arg(2))),
			command("String", "Get MGet", Lookup{}),
			command("Generic", "Exists", Lookup{}),
			command("Hash", "HGet HGetAll HExists", Lookup{}),
			command("Set", "SIsMember", Lookup{}),
			command("String", "Set MSet", Save{}),
			command("Hash", "HSet", Save{}),
			command("String", "Get MGet SetArgs", Keyed{By: Arg(1)}),
			command("String", "Set SetNX", Keyed{By: Arg(1), Family: "redis", Expiry: Arg(3)}),
			command("Generic", "Exists", Keyed{By: Arg(1)}),
			command("Hash", "HGet HGetAll HExists HSet HSetNX", Keyed{By: Arg(1), Family: "redis"}),
			command("Set", "SIsMember SAdd", Keyed{By: Arg(1)}),
			command("SortedSet", "ZAddNX", Keyed{By: Arg(1)}),
			command("Stream", "XReadGroup", Delivery{Noun: streams, Unless: contains(Arg(1), "NoAck", "true")}),
			command("Stream", "XAutoClaim XClaim", Delivery{Noun: streams}),
		)
	}
	return library("go-redis",
		in("github.com/redis/go-redis", commands(false),
			on("XMessage", "DeliveredCount", attempt()),
			on("XMessage", "MillisElapsedFromDelivery", perDelivery()),
		),
		in("github.com/go-redis/redis/v8", commands(true)),
		in("github.com/redis/go-redis github.com/go-redis/redis/v8",
			on("BoolCmd IntCmd", "Result Val", Read{Answer: Count}),
			on("StatusCmd", "Result", Read{Answer: Refusal}),
			on("baseCmd", "Err", Read{}),
			top("NewScript", Copy{From: Arg(0)}),
			on("Script", "Run Eval EvalSha", deletes(Receiver), takes(Receiver, Arg(2))),
			on("Cmd", "Bool Int Int64 Result", Read{Answer: Count}),
			on("XStreamSliceCmd XMessageSliceCmd XAutoClaimCmd", "Result Val", Copy{From: Receiver}),
			typed("XMessage", Message{streams}),
			on("XMessage", "ID", messageID()),
			on("XPendingExt", "RetryCount", attempt()),
			on("XPendingExt", "Idle Consumer", perDelivery()),
		),
	)
}

func dynamoDB() Library {
	const path = "github.com/aws/aws-sdk-go-v2/service/dynamodb"
	const conditional = "condition"
	inSomeItem := func(write string) Condition {
		return Condition{Of: Arg(1), Field: "TransactItems.*." + write + ".ConditionExpression", Match: Possible}
	}
	return library("DynamoDB",
		in(path,
			on("Client", "PutItem UpdateItem", Save{}, Document{Input: Arg(1)}, Acquire{
				Kind: payment.Claim, Family: "dynamodb", Answer: Refusal, If: present(Arg(1), "ConditionExpression"),
			}),
			on("Client", "TransactWriteItems", Save{},
				Acquire{Kind: payment.Claim, Family: "dynamodb", Answer: Refusal, Needs: conditional},
				when(conditional, inSomeItem("Put"), inSomeItem("Update"))),
			on("Client", "DeleteItem", Release{Family: "dynamodb"}),
			on("Client", "GetItem Query", Lookup{}),
			on("Client", "GetItem Query PutItem UpdateItem", Keyed{By: Arg(1), Field: "TableName"}),
		),
		in(path+"/types", typed("ConditionalCheckFailedException TransactionCanceledException", Duplicate{})),
	)
}

func mongoDB() Library {
	const path = "go.mongodb.org/mongo-driver/mongo"
	claim := Acquire{Kind: payment.Claim, Family: "mongodb"}
	const matched = "MatchedCount"
	writes := func(names string, d Document) []Row {
		d.Filter, d.Change = Arg(1), Arg(2)
		return on("Collection", names, Save{}, claim, d, Keyed{By: Receiver})
	}
	after := when(ReturnsNew, equals(Arg(0), "", "1")) // options.After
	upserts := when(Upserts, equals(Arg(0), "", "true"))
	return library("MongoDB", in(path+"/options",
		on("UpdateOptions ReplaceOptions FindOneAndUpdateOptions FindOneAndReplaceOptions", "SetUpsert", upserts),
		on("UpdateOneOptionsBuilder UpdateManyOptionsBuilder ReplaceOptionsBuilder", "SetUpsert", upserts),
		on("FindOneAndUpdateOptionsBuilder FindOneAndReplaceOptionsBuilder", "SetUpsert", upserts),
		on("FindOneAndUpdateOptions FindOneAndReplaceOptions", "SetReturnDocument", after),
		on("FindOneAndUpdateOptionsBuilder FindOneAndReplaceOptionsBuilder", "SetReturnDocument", after),
	), in(path,
		on("Session", "StartTransaction", Begin{}),
		on("Session", "CommitTransaction", End{Commit: true}),
		on("Session", "AbortTransaction", End{}),
		on("Session", "WithTransaction", retransacts(Arg(1))),
		on("Collection", "InsertOne", Save{}, Document{Inserts: Arg(1), NewID: "InsertedID"},
			Acquire{Kind: payment.Claim, Family: "mongodb", Answer: Violation}),
		writes("UpdateOne UpdateMany", Document{Matched: matched}),
		writes("UpdateByID", Document{ByID: true, Matched: matched}),
		writes("ReplaceOne", Document{Replaces: true, Matched: matched}),
		writes("FindOneAndUpdate", Document{Finds: true}),
		writes("FindOneAndReplace", Document{Replaces: true, Finds: true}),
		on("Collection", "FindOneAndDelete", claim),
		on("Collection", "DeleteOne DeleteMany", Release{Family: "mongodb"}),
		on("Collection", "Find FindOne CountDocuments", Lookup{}),
		on("Collection", "InsertMany", Save{}),
		on("Collection", "Find FindOne CountDocuments InsertOne InsertMany", Keyed{By: Receiver}),
		on("UpdateResult", "UpsertedCount ModifiedCount MatchedCount", Read{Answer: Count}),
		on("SingleResult", "Err Decode", Read{Answer: OneRow}),
		on("SingleResult Cursor", "Decode", Decode{Into: Arg(0)}),
		top("IsDuplicateKeyError", Duplicate{}),
	), in("go.mongodb.org/mongo-driver/bson go.mongodb.org/mongo-driver/bson/primitive",
		top("NewObjectID NewObjectIDFromTimestamp", random()),
	))
}

func firestore() Library {
	const unchanged = "precondition"
	return library("Firestore", in("cloud.google.com/go/firestore",
		typed("Transaction", Handle{Transaction}),
		on("Client", "RunTransaction", retransacts(Arg(1))),
		on("DocumentRef", "Create", Acquire{Kind: payment.Claim, Family: "firestore", Name: Receiver, Answer: Refusal}),
		on("DocumentRef", "Delete", Release{Family: "firestore", Name: Receiver}),
		on("DocumentRef Transaction", "Get", Lookup{}),
		on("DocumentRef Transaction", "Set Update", Save{}),
		top("LastUpdateTime", Option{unchanged}),
		on("DocumentRef", "Update", Acquire{
			Kind: payment.Claim, Family: "firestore", Name: Receiver, Answer: Refusal, Needs: unchanged,
		}),
		// A transaction only queues the write, and it is the commit that a loser fails at.
		on("Transaction", "Create", Acquire{Kind: payment.Claim, Family: "firestore", Name: Arg(0), Answer: Refusal}),
		on("Transaction", "Delete", Release{Family: "firestore", Name: Arg(0)}),
		on("CollectionRef", "NewDoc", random()),
		on("CollectionRef", "Add", Source{Kind: payment.FreshRow}),
		on("DocumentSnapshot", "UpdateTime ReadTime", Source{Kind: payment.MovingColumn}),
		on("DocumentSnapshot", "DataTo", Decode{Into: Arg(0)}),
	))
}

func spanner() Library {
	// Only an Insert can lose, and a program that applies one tests for AlreadyExists.
	const insert = "insert mutation"
	applies := Acquire{Kind: payment.Claim, Family: "spanner", Answer: Violation, Needs: insert}
	return library("Spanner", in("cloud.google.com/go/spanner",
		typed("ReadWriteTransaction ReadWriteStmtBasedTransaction", Handle{Transaction}),
		on("Client", "ReadWriteTransaction ReadWriteTransactionWithOptions", retransacts(Arg(1))),
		top("NewReadWriteStmtBasedTransaction NewReadWriteStmtBasedTransactionWithOptions", Begin{}),
		on("ReadWriteStmtBasedTransaction", "Commit CommitWithReturnResp", End{Commit: true}),
		on("ReadWriteStmtBasedTransaction", "Rollback", End{}),
		top("Insert InsertMap InsertStruct", Option{insert}),
		on("Client", "Apply", Save{}, applies),
		on("ReadWriteTransaction", "BufferWrite", Save{}, applies),
		on("ReadWriteTransaction", "Update UpdateWithOptions", Statement{Text: Arg(1), Field: "SQL", Answer: Count}),
		top("NewStatement", Copy{From: Arg(0)}),
		on("txReadOnly", "ReadRow ReadRowUsingIndex Read ReadUsingIndex Query", Lookup{}),
		on("txReadOnly", "ReadRowWithOptions ReadWithOptions QueryWithOptions", Lookup{}),
		on("Row", "Columns ToStruct ToStructLenient", Decode{Into: Arg(0)}),
		on("Row", "Column ColumnByName", Decode{Into: Arg(1)}),
		top("ErrCode", Duplicate{}),
	))
}
