package catalog

import (
	"regexp"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Double is a library method that programs copy into interfaces of their own.
type Double struct {
	Symbol    digest.Symbol
	Signature string // as ShortSignature gives it
}

// Doubles returns the methods, other than Stripe's, that Lookalike knows. Each
// signature has a type of its library in it. Where several handles declare a
// method, the one named is a connection: a pool would be a guess that can warn.
func Doubles() []Double {
	const (
		query = "func(context.Context, string, ...any) "
		pgx   = "github.com/jackc/pgx"
		sqlx  = "github.com/jmoiron/sqlx"
		redis = "github.com/redis/go-redis:cmdable"
		amqp  = "github.com/rabbitmq/amqp091-go:Channel"
		kafka = "github.com/segmentio/kafka-go:Reader"
		asynq = "github.com/hibiken/asynq:Client"
		river = "github.com/riverqueue/river:Client"
		nats  = "github.com/nats-io/nats.go"
		sqs   = "github.com/aws/aws-sdk-go-v2/service/sqs:Client"
		ddb   = "github.com/aws/aws-sdk-go-v2/service/dynamodb:Client"
	)
	return []Double{
		{"database/sql:Conn.ExecContext", query + "(sql.Result, error)"},
		{"database/sql:Conn.QueryContext", query + "(*sql.Rows, error)"},
		{"database/sql:Conn.QueryRowContext", query + "*sql.Row"},
		{"database/sql:Conn.PrepareContext", "func(context.Context, string) (*sql.Stmt, error)"},
		{"database/sql:DB.Exec", "func(string, ...any) (sql.Result, error)"},
		{"database/sql:DB.Query", "func(string, ...any) (*sql.Rows, error)"},
		{"database/sql:DB.QueryRow", "func(string, ...any) *sql.Row"},
		{"database/sql:DB.Prepare", "func(string) (*sql.Stmt, error)"},
		{"database/sql:DB.Begin", "func() (*sql.Tx, error)"},
		{"database/sql:DB.BeginTx", "func(context.Context, *sql.TxOptions) (*sql.Tx, error)"},
		{"database/sql:DB.Conn", "func(context.Context) (*sql.Conn, error)"},
		{sqlx + ":DB.Beginx", "func() (*sqlx.Tx, error)"},
		{sqlx + ":DB.BeginTxx", "func(context.Context, *sql.TxOptions) (*sqlx.Tx, error)"},
		{sqlx + ":DB.NamedExec", "func(string, any) (sql.Result, error)"},
		{sqlx + ":DB.NamedExecContext", "func(context.Context, string, any) (sql.Result, error)"},
		{sqlx + ":Conn.QueryxContext", query + "(*sqlx.Rows, error)"},
		{sqlx + ":Conn.QueryRowxContext", query + "*sqlx.Row"},
		{pgx + ":Conn.Exec", query + "(pgconn.CommandTag, error)"},
		{pgx + ":Conn.Query", query + "(pgx.Rows, error)"},
		{pgx + ":Conn.QueryRow", query + "pgx.Row"},
		{pgx + ":Conn.Begin", "func(context.Context) (pgx.Tx, error)"},
		{pgx + ":Conn.BeginTx", "func(context.Context, pgx.TxOptions) (pgx.Tx, error)"},
		{pgx + "/pgxpool:Pool.Acquire", "func(context.Context) (*pgxpool.Conn, error)"},
		{redis + ".SetNX", "func(context.Context, string, any, time.Duration) *redis.BoolCmd"},
		{redis + ".HSetNX", "func(context.Context, string, string, any) *redis.BoolCmd"},
		{redis + ".SetArgs", "func(context.Context, string, any, redis.SetArgs) *redis.StatusCmd"},
		{redis + ".Set", "func(context.Context, string, any, time.Duration) *redis.StatusCmd"},
		{redis + ".Get", "func(context.Context, string) *redis.StringCmd"},
		{redis + ".Exists", "func(context.Context, ...string) *redis.IntCmd"},
		{redis + ".Del", "func(context.Context, ...string) *redis.IntCmd"},
		{redis + ".XReadGroup", "func(context.Context, *redis.XReadGroupArgs) *redis.XStreamSliceCmd"},
		{kafka + ".FetchMessage", "func(context.Context) (kafka-go.Message, error)"},
		{kafka + ".ReadMessage", "func(context.Context) (kafka-go.Message, error)"},
		{"github.com/twmb/franz-go/pkg/kgo:Client.PollFetches", "func(context.Context) kgo.Fetches"},
		{"github.com/twmb/franz-go/pkg/kgo:Client.PollRecords", "func(context.Context, int) kgo.Fetches"},
		{"github.com/confluentinc/confluent-kafka-go/kafka:Consumer.ReadMessage", "func(time.Duration) (*kafka.Message, error)"},
		{amqp + ".Consume", "func(string, string, bool, bool, bool, bool, amqp091-go.Table) (<-chan amqp091-go.Delivery, error)"},
		{amqp + ".ConsumeWithContext", "func(context.Context, string, string, bool, bool, bool, bool, amqp091-go.Table) (<-chan amqp091-go.Delivery, error)"},
		{nats + ":JetStream.Subscribe", "func(string, nats.go.MsgHandler, ...nats.go.SubOpt) (*nats.go.Subscription, error)"},
		{nats + ":JetStream.QueueSubscribe", "func(string, string, nats.go.MsgHandler, ...nats.go.SubOpt) (*nats.go.Subscription, error)"},
		{nats + "/jetstream:Consumer.Consume", "func(jetstream.MessageHandler, ...jetstream.PullConsumeOpt) (jetstream.ConsumeContext, error)"},
		{sqs + ".ReceiveMessage", "func(context.Context, *sqs.ReceiveMessageInput, ...func(*sqs.Options)) (*sqs.ReceiveMessageOutput, error)"},
		{ddb + ".PutItem", "func(context.Context, *dynamodb.PutItemInput, ...func(*dynamodb.Options)) (*dynamodb.PutItemOutput, error)"},
		{ddb + ".UpdateItem", "func(context.Context, *dynamodb.UpdateItemInput, ...func(*dynamodb.Options)) (*dynamodb.UpdateItemOutput, error)"},
		{ddb + ".GetItem", "func(context.Context, *dynamodb.GetItemInput, ...func(*dynamodb.Options)) (*dynamodb.GetItemOutput, error)"},
		{"net/http:Client.Do", "func(*http.Request) (*http.Response, error)"},
		{redis + ".Expire", "func(context.Context, string, time.Duration) *redis.BoolCmd"},
		{asynq + ".Enqueue", "func(*asynq.Task, ...asynq.Option) (*asynq.TaskInfo, error)"},
		{asynq + ".EnqueueContext", "func(context.Context, *asynq.Task, ...asynq.Option) (*asynq.TaskInfo, error)"},
		{river + ".Insert", "func(context.Context, river.JobArgs, *river.InsertOpts) (*rivertype.JobInsertResult, error)"},
		{"cloud.google.com/go/pubsub:Subscription.Receive", "func(context.Context, func(context.Context, *pubsub.Message)) error"},
	}
}

// Lookalike returns the library method that a method of the user's own interface
// stands for: the one with the same name and signature. The signature is in the
// form of types.TypeString, with full import paths and no parameter names.
func (c *Catalog) Lookalike(method, signature string) (digest.Symbol, bool) {
	if strings.Contains(signature, stripeModule) {
		return stripeLookalike(method, signature)
	}
	short := ""
	for _, d := range Doubles() {
		if d.Symbol.Name() != method {
			continue
		}
		if short == "" {
			short = ShortSignature(signature)
		}
		if d.Signature == short {
			return d.Symbol, true
		}
	}
	return "", false
}

var (
	qualifier  = regexp.MustCompile(`\w[\w.~-]*(/[\w.~-]+)+\.`)
	stripeCall = regexp.MustCompile(`^func\((context\.Context, )?(?:string, )*\*(` + regexp.QuoteMeta(stripeModule) +
		`(?:/v\d+)?)\.(\w+)Params\) (?:\(\*` + regexp.QuoteMeta(stripeModule) + `(?:/v\d+)?\.(\w+), error\)|error)$`)
)

// ShortSignature cuts each import path in a signature down to its last element
// that is not a major version, so that all versions of a library read the same.
func ShortSignature(signature string) string {
	return qualifier.ReplaceAllStringFunc(strings.ReplaceAll(signature, "interface{}", "any"), func(path string) string {
		path = Unversioned(strings.TrimSuffix(path, "."))
		return strings.TrimPrefix(path[strings.LastIndexByte(path, '/')+1:], "go-") + "."
	})
}

// stripeLookalike goes by the SDK's conventions. A method M of the resource R
// returns an R and takes RMParams; a service takes a context first, and a
// resource client takes plain RParams for New, Get, Update and Del.
func stripeLookalike(method, signature string) (digest.Symbol, bool) {
	m := stripeCall.FindStringSubmatch(signature)
	if m == nil {
		return "", false
	}
	service, root, params, result := m[1] != "", m[2], m[3], m[4]
	plain := method == "New" || method == "Get" || method == "Update" || method == "Del"
	resource, ok := params, true
	if service || !plain {
		resource, ok = strings.CutSuffix(params, method)
	}
	if resource == "V2BillingMeterEventStream" && result == "" {
		result = resource // it alone returns nothing
	}
	switch {
	case !ok || resource == "" || resource != result || resource == "OAuthToken":
		return "", false
	case service && strings.HasPrefix(resource, "V2"):
		return digest.NewSymbol(root, "v"+resource[1:]+"Service", method), true
	case service:
		return digest.NewSymbol(root, "v1"+resource+"Service", method), true
	}
	return digest.NewSymbol(root+"/"+stripeDirectory(resource), "Client", method), true
}

// stripeDirectory returns the package of the resource client for a type.
func stripeDirectory(resource string) string {
	for _, namespace := range []string{
		"V2", "Apps", "BillingPortal", "Billing", "Checkout", "Climate", "Core", "Entitlements", "FinancialConnections",
		"Forwarding", "Identity", "Issuing", "Radar", "Reporting", "Sigma", "Terminal", "TestHelpers", "Treasury",
	} {
		if rest := strings.TrimPrefix(resource, namespace); rest != "" && startsWithWord(resource, namespace) {
			return strings.ToLower(namespace) + "/" + stripeDirectory(rest)
		}
	}
	return strings.ToLower(resource)
}
