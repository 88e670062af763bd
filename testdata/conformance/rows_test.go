package conformance

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

func TestRows(t *testing.T) {
	s, c := libraries(t), catalog.New()
	symbols := 0
	for _, library := range catalog.Libraries() {
		t.Run(library.Name, func(t *testing.T) {
			for _, row := range library.Rows {
				symbols += len(row.Symbols())
				for _, fault := range s.check(c, row) {
					t.Error(fault)
				}
			}
		})
	}
	t.Logf("checked %d roles", symbols)
}

// check returns what is wrong with a row. Each symbol must exist in some version
// of the package, and fit the role in each version that the row is the answer for.
func (s *shelf) check(c *catalog.Catalog, row catalog.Row) (faults []string) {
	versions := s.versions[row.Package]
	if len(versions) == 0 {
		return []string{row.Package + ": libraries.go imports no version of it"}
	}
	for _, symbol := range row.Symbols() {
		_, owner, name := symbol.Split()
		found := false
		for _, path := range versions {
			exact := digest.NewSymbol(path, owner, name)
			if name == catalog.Wildcard {
				found = found || owner == "" || s.declaration(exact.Owner()) != nil
				continue
			}
			obj := s.declaration(exact)
			if obj == nil {
				continue
			}
			found = true
			if path != row.Package && hasOwnRow(c, exact) {
				continue
			}
			for _, fault := range misfits(obj, row.Role) {
				faults = append(faults, fmt.Sprintf("%s as %T: %s", exact, row.Role, fault))
			}
		}
		if !found {
			faults = append(faults, fmt.Sprintf("%s: not declared in %s", symbol, strings.Join(versions, " or ")))
		}
	}
	return faults
}

func hasOwnRow(c *catalog.Catalog, symbol digest.Symbol) bool {
	return slices.ContainsFunc(c.Rows(), func(row catalog.Row) bool {
		return row.Package == symbol.Package() && slices.Contains(row.Symbols(), symbol)
	})
}

// TestBrokenRows shows that each kind of mistake fails TestRows.
func TestBrokenRows(t *testing.T) {
	const (
		redis   = "github.com/redis/go-redis"
		backoff = "github.com/cenkalti/backoff"
	)
	arg := catalog.Arg
	retry := func(o catalog.Operand) catalog.Role { return catalog.Callback{Func: o, Scope: payment.Retry} }
	for name, tc := range map[string]struct {
		symbol digest.Symbol
		role   catalog.Role
		want   string
	}{
		"mistyped package":   {"github.com/google/uid:New", catalog.Source{}, "imports no version"},
		"mistyped name":      {"github.com/google/uuid:NewStrng", catalog.Source{}, "not declared"},
		"mistyped wildcard":  {"database/sql:Database.*", catalog.External{}, "not declared"},
		"promoted method":    {redis + ":Client.SetNX", catalog.Local{}, "not declared"},
		"promoted field":     {"github.com/riverqueue/river:Job.Attempt", catalog.Source{}, "not declared"},
		"embedded interface": {redis + ":Cmdable.SetNX", catalog.Local{}, "not declared"},
		"alias":              {"cloud.google.com/go/pubsub:Message", catalog.Message{Noun: "x"}, "not declared"},
		"no such argument":   {"time:AfterFunc", retry(arg(2)), "Func picks nothing"},
		"not a function":     {"time:AfterFunc", retry(arg(0)), "Func is time.Duration"},
		"wrong in a version": {backoff + ":RetryNotify", retry(arg(1)), "Func is"},
		"the wrong function": {"k8s.io/client-go/util/retry:OnError", retry(arg(1)), "Func is a hook"},
		"the wrong flag":     {"github.com/streadway/amqp:Channel.Consume", catalog.Delivery{Noun: "x", Unless: catalog.Condition{Of: arg(3), Text: "true"}}, "the flag exclusive"},
		"not text":           {"database/sql:DB.ExecContext", catalog.Statement{Text: arg(0)}, "Text is context.Context"},
		"a bound value":      {"database/sql:DB.Exec", catalog.Statement{Text: arg(1)}, "Text is variadic"},
		"not a duration":     {redis + ":cmdable.SetNX", catalog.Acquire{Kind: payment.Lock, Family: "x", Expiry: arg(2)}, "Expiry is"},
		"not a flag":         {"github.com/streadway/amqp:Channel.Consume", catalog.Delivery{Noun: "x", Unless: catalog.Condition{Of: arg(1), Text: "true"}}, "Unless is string"},
		"no such field":      {redis + ":cmdable.SetArgs", catalog.Acquire{Kind: payment.Lock, Family: "x", If: catalog.Condition{Of: arg(3), Field: "Mod"}}, "has no Mod"},
		"no such method":     {"github.com/robfig/cron:Cron.AddJob", catalog.Callback{Func: arg(1), Method: "Do"}, "has no Do"},
		"wrong answer":       {"github.com/go-redsync/redsync:Mutex.Lock", catalog.Acquire{Kind: payment.Lock, Family: "x", Answer: catalog.Count}, "no result"},
		"no such setting":    {"go.temporal.io/sdk/workflow:WithActivityOptions", catalog.Setting{AnyOf: []catalog.Condition{{Of: arg(1), Field: "RetryPolicy.Attempts"}}}, "has no RetryPolicy.Attempts"},
		"swapped strings":    {"net/http:NewRequest", catalog.NewRequest{Method: arg(1), URL: arg(0)}, "other strings"},
		"not the job":        {"github.com/riverqueue/river:Client.Insert", catalog.Enqueue{Job: arg(2)}, "Job is"},
		"not the handler":    {"net/http:HandleFunc", catalog.Route{Handler: arg(0)}, "Handler is string"},
		"path for verb":      {"github.com/go-chi/chi:Mux.Method", catalog.Route{Verb: arg(1), Path: arg(0)}, "not the verb"},
		"not a constructor":  {"github.com/samber/do:ProvideNamed", catalog.Container{From: arg(1)}, "From is string"},
		"a field as a call":  {"gorm.io/gorm:DB.Error", catalog.End{}, "is not a function"},
	} {
		path, owner, member := tc.symbol.Split()
		faults := libraries(t).check(catalog.New(), catalog.Row{Package: path, Type: owner, Names: []string{member}, Role: tc.role})
		if !strings.Contains(strings.Join(faults, "\n"), tc.want) {
			t.Errorf("%s: got %q, want a fault with %q", name, faults, tc.want)
		}
	}
}

func TestLookalikes(t *testing.T) {
	s, c := libraries(t), catalog.New()
	for _, double := range catalog.Doubles() {
		path, owner, name := double.Symbol.Split()
		found := false
		for _, version := range s.versions[path] {
			if obj := s.declaration(digest.NewSymbol(version, owner, name)); obj != nil {
				found = true
				if got, _ := c.Lookalike(name, signature(obj)); got != double.Symbol {
					t.Errorf("%s: in %s it is %s, not %s", double.Symbol, version, catalog.ShortSignature(signature(obj)), double.Signature)
				}
			}
		}
		if !found {
			t.Errorf("%s: not declared", double.Symbol)
		}
	}
}

// The catalog has these constants as numbers, which is how code that uses them is compiled.
func TestNumberedConstants(t *testing.T) {
	for symbol, want := range map[digest.Symbol]string{
		"go.mongodb.org/mongo-driver/v2/mongo/options:After":                                       "1",
		"github.com/nats-io/nats.go/jetstream:AckNonePolicy":                                       "2",
		"github.com/Azure/azure-sdk-for-go/sdk/messaging/azservicebus:ReceiveModeReceiveAndDelete": "1",
	} {
		if c, ok := libraries(t).declaration(symbol).(*types.Const); !ok || c.Val().String() != want {
			t.Errorf("%s is %v, want %s", symbol, c, want)
		}
	}
}
