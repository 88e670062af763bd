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
	deletes := func(script Operand) Release { return Release{Family: "redis", If: Condition{Of: script, Text: "del"}} }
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
			command("String", "SetArgs", Acquire{Kind: either, Family: "redis", Name: Arg(1), If: Condition{Arg(3), "Mode", "NX"}, Answer: Refusal}),
			command("Hash", "HSetNX", Acquire{Kind: either, Family: "redis", Name: Arg(2)}),
			command("Set", "SAdd", Acquire{Kind: payment.Claim, Family: "redis", Name: Arg(2)}),
			command("Generic", "Del", Release{Family: "redis", Name: Arg(1)}),
			command("", "Unlink", Release{Family: "redis", Name: Arg(1)}),
			command("Hash", "HDel", Release{Family: "redis", Name: Arg(2)}),
			command("Set", "SRem", Release{Family: "redis", Name: Arg(2)}),
			command("ScriptingFunctions", "Eval", deletes(Arg(1))),
			command("String", "Get MGet", Lookup{}),
			command("Generic", "Exists", Lookup{}),
			command("Hash", "HGet HGetAll HExists", Lookup{}),
			command("Set", "SIsMember", Lookup{}),
			command("String", "Set MSet", Save{}),
			command("Hash", "HSet", Save{}),
			command("Stream", "XReadGroup", Delivery{Noun: streams, Unless: Condition{Arg(1), "NoAck", "true"}}),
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
			on("Script", "Run Eval EvalSha", deletes(Receiver)),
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
	return library("DynamoDB",
		in(path,
			on("Client", "PutItem UpdateItem", Save{}, Acquire{
				Kind: payment.Claim, Family: "dynamodb", Answer: Refusal,
				If: Condition{Arg(1), "ConditionExpression", "attribute_not_exists"},
			}),
			on("Client", "DeleteItem", Release{Family: "dynamodb"}),
			on("Client", "GetItem Query", Lookup{}),
		),
		in(path+"/types", typed("ConditionalCheckFailedException TransactionCanceledException", Duplicate{})),
	)
}

func mongoDB() Library {
	return library("MongoDB", in("go.mongodb.org/mongo-driver/mongo",
		on("Session", "StartTransaction", Begin{}),
		on("Session", "CommitTransaction", End{Commit: true}),
		on("Session", "AbortTransaction", End{}),
		on("Session", "WithTransaction", retransacts(Arg(1))),
		on("Collection", "InsertOne", Save{}, Acquire{Kind: payment.Claim, Family: "mongodb", Answer: Violation}),
		on("Collection", "UpdateOne", Save{}, Acquire{Kind: payment.Claim, Family: "mongodb"}),
		on("Collection", "DeleteOne", Release{Family: "mongodb"}),
		on("Collection", "Find FindOne CountDocuments", Lookup{}),
		on("Collection", "ReplaceOne InsertMany UpdateMany", Save{}),
		on("UpdateResult", "UpsertedCount ModifiedCount", Read{Answer: Count}),
		on("SingleResult Cursor", "Decode", Decode{Into: Arg(0)}),
		top("IsDuplicateKeyError", Duplicate{}),
	), in("go.mongodb.org/mongo-driver/bson go.mongodb.org/mongo-driver/bson/primitive",
		top("NewObjectID NewObjectIDFromTimestamp", random()),
	))
}

func firestore() Library {
	return library("Firestore", in("cloud.google.com/go/firestore",
		typed("Transaction", Handle{Transaction}),
		on("Client", "RunTransaction", retransacts(Arg(1))),
		on("DocumentRef", "Create", Acquire{Kind: payment.Claim, Family: "firestore", Name: Receiver, Answer: Refusal}),
		on("DocumentRef", "Delete", Release{Family: "firestore", Name: Receiver}),
		on("DocumentRef Transaction", "Get", Lookup{}),
		on("DocumentRef Transaction", "Set Update", Save{}),
		// A transaction only queues the write, so a nil error is no win.
		on("Transaction", "Create", Save{}),
		on("CollectionRef", "NewDoc", random()),
		on("DocumentSnapshot", "DataTo", Decode{Into: Arg(0)}),
	))
}

func spanner() Library {
	return library("Spanner", in("cloud.google.com/go/spanner",
		typed("ReadWriteTransaction ReadWriteStmtBasedTransaction", Handle{Transaction}),
		on("Client", "ReadWriteTransaction ReadWriteTransactionWithOptions", retransacts(Arg(1))),
		top("NewReadWriteStmtBasedTransaction NewReadWriteStmtBasedTransactionWithOptions", Begin{}),
		on("ReadWriteStmtBasedTransaction", "Commit CommitWithReturnResp", End{Commit: true}),
		on("ReadWriteStmtBasedTransaction", "Rollback", End{}),
		// Only an Insert can lose, and a program that applies one tests for AlreadyExists.
		on("Client", "Apply", Save{}, Acquire{Kind: payment.Claim, Family: "spanner", Answer: Violation}),
		on("ReadWriteTransaction", "BufferWrite", Save{}),
		on("txReadOnly", "ReadRow Read Query", Lookup{}),
		top("ErrCode", Duplicate{}),
	))
}
