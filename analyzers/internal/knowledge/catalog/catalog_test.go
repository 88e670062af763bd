package catalog_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// first returns the first role of s, or nil.
func first(c *catalog.Catalog, s digest.Symbol) catalog.Role {
	role, _ := catalog.Find[catalog.Role](c, s)
	return role
}

func TestFind(t *testing.T) {
	retry := func(o catalog.Operand) catalog.Role {
		return catalog.Callback{Func: o, Scope: payment.Retry, Unless: catalog.OneAttempt}
	}
	c := catalog.New()
	for _, tc := range []struct {
		symbol digest.Symbol
		want   catalog.Role
		named  bool
	}{
		{"time:Now", catalog.Source{Kind: payment.Clock}, true},
		{"math/rand/v2:N", catalog.Source{Kind: payment.Random}, true},
		{"database/sql:Tx", catalog.Handle{Kind: catalog.Transaction}, true},
		{"github.com/jackc/pgx/v99/pgconn:CommandTag.RowsAffected", catalog.Read{Answer: catalog.Count}, true},
		{"github.com/cenkalti/backoff/v4:Retry", retry(catalog.Arg(0)), true},
		{"github.com/cenkalti/backoff/v5:Retry", retry(catalog.Arg(1)), true},
		{"github.com/cenkalti/backoff/v99:Retry", catalog.Callback{Func: catalog.Every, Scope: payment.Retry}, true},
		{"github.com/cenkalti/backoff/v4:RetryNotify", retry(catalog.Arg(0)), true},
		{"os:ReadFile", catalog.External{}, false},
		{"os:File.Read", catalog.External{}, false},
		{"net/http:Client.Head", catalog.External{}, false},
		{"net/http:CanonicalHeaderKey", nil, false},
		{"github.com/google/uuid:NewSHA1", nil, false},
		{"github.com/google/uuid/v1beta:New", nil, false},
		{"example.com/uuid:New", nil, false},
		{"", nil, false},
	} {
		if got := first(c, tc.symbol); !reflect.DeepEqual(got, tc.want) || c.Knows(tc.symbol) != tc.named {
			t.Errorf("%s is %#v, named %t; want %#v, %t", tc.symbol, got, c.Knows(tc.symbol), tc.want, tc.named)
		}
	}
	if _, ok := catalog.Find[catalog.External](c, "os:Hostname"); ok {
		t.Error("a wildcard covers a name that has a row")
	}
}

// Find returns the first role of a type, so a second would never be seen.
func TestNoRoleIsHidden(t *testing.T) {
	seen := map[string]bool{}
	for _, row := range catalog.New().Rows() {
		for _, s := range row.Symbols() {
			key := fmt.Sprintf("%s as %T", s, row.Role)
			if setting, ok := row.Role.(catalog.Setting); ok {
				key += " " + setting.Name // Settings returns them all
			}
			if seen[key] {
				t.Errorf("two rows for %s", key)
			}
			seen[key] = true
		}
	}
}

func TestDeclared(t *testing.T) {
	for kind, want := range map[string]catalog.Role{
		"claim":    catalog.Acquire{Kind: payment.Claim, Family: "named", Answer: catalog.Count},
		"lock":     catalog.Acquire{Kind: payment.Lock, Family: "named", Answer: catalog.Count},
		"retry":    catalog.Callback{Func: catalog.Every, Scope: payment.Retry},
		"consumer": catalog.Callback{Func: catalog.Every, Scope: payment.Consumer},
		"schedule": catalog.Callback{Func: catalog.Every, Scope: payment.Schedule},
		"stable":   catalog.External{},
		"unstable": catalog.Source{Kind: payment.Random},
		"payment":  catalog.Write{Name: "T.Do", Resource: "example.com/pay:T.Do", Action: "create", Moves: true, Declared: true, KeyLife: 24 * time.Hour},
	} {
		row, err := catalog.Declared(kind, "example.com/pay:T.Do")
		if err != nil {
			t.Fatal(err)
		}
		c := catalog.New(row)
		if got := first(c, "example.com/pay:T.Do"); !reflect.DeepEqual(got, want) || !c.IsDeclared("example.com/pay:T.Do") {
			t.Errorf("%s is %#v, want %#v", kind, got, want)
		}
		if c.Knows("example.com/pay/v2:T.Do") {
			t.Errorf("%s reaches another package", kind)
		}
	}
	if _, err := catalog.Declared("claims", "a:B"); err == nil {
		t.Error("accepted an unknown kind")
	}
	if _, err := catalog.Declared("claim", "a.B"); err == nil {
		t.Error("accepted a symbol with no name")
	}
}

func TestDeclaredHidesBuiltIn(t *testing.T) {
	row, err := catalog.Declared("stable", "os:Hostname")
	if err != nil {
		t.Fatal(err)
	}
	if _, ok := catalog.Find[catalog.Source](catalog.New(row), "os:Hostname"); ok {
		t.Error("it is still a source")
	}
}

func TestNamed(t *testing.T) {
	claim := catalog.Acquire{Kind: payment.Claim, Family: "named", Answer: catalog.Count}
	lock := catalog.Acquire{Kind: payment.Lock, Family: "named", Answer: catalog.Count}
	c := catalog.New()
	for want, names := range map[catalog.Role][]string{
		claim:                            {"Claim", "claimDue", "TryClaimInvoice", "ReserveCharge", "AcquireIdempotencyKey", "InsertIfAbsent", "CreateChargeIfNotExists", "SetNX", "TryInsert"},
		lock:                             {"Lock", "TryLock", "tryLock", "AcquireLease", "TryAcquireLock", "IsLeader"},
		catalog.Release{Family: "named"}: {"Unlock", "ReleaseClaim"},
		catalog.Lookup{}:                 {"Exists", "GetClaim", "IsClaimed", "HasLock", "ChargeExists", "AlreadyCharged"},
		catalog.Save{}:                   {"Save", "InsertClaim", "MarkPaid", "MustInsert"},
		nil: {"", "Claims", "Claimed", "Locked", "Locker", "Issue", "Hash", "Market", "Reserved", "Try", "Trying",
			"Reserve", "ReserveStock", "ReserveSeats", "Acquire", "AcquireConn", "ReserveKeyboard", "BeginCheckout", "CommitMessages"},
		catalog.Begin{}:           {"Begin", "BeginTx", "BeginTransaction"},
		catalog.End{Commit: true}: {"Commit", "CommitTx"},
		catalog.End{}:             {"Rollback", "rollbackTransaction"},
	} {
		for _, name := range names {
			if got, ok := c.Named(name); got != want || ok != (want != nil) {
				t.Errorf("%q is %#v, want %#v", name, got, want)
			}
		}
	}
}

func TestNamedOn(t *testing.T) {
	c := catalog.New()
	for _, tc := range []struct {
		owner, method string
		want          payment.GuardKind
	}{
		{"Locker", "Acquire", payment.Lock},
		{"leaseStore", "TryAcquire", payment.Lock},
		{"IdempotencyStore", "Reserve", payment.Claim},
		{"Inventory", "Reserve", 0},
		{"Pool", "Acquire", 0},
		{"PaymentStore", "ReserveStock", 0},
	} {
		role, _ := c.NamedOn(tc.owner, tc.method)
		if got, _ := role.(catalog.Acquire); got.Kind != tc.want {
			t.Errorf("%s.%s is %#v", tc.owner, tc.method, role)
		}
	}
}

func TestEntry(t *testing.T) {
	c := catalog.New()
	for name, want := range map[string]payment.IngredientKind{
		"ApproximateReceiveCount": payment.Attempt,
		"X-REQUEST-ID":            payment.Delivery,
		"SentTimestamp":           payment.MessageID,
		"POD_NAME":                payment.Process,
		"Idempotency-Key":         payment.Business,
		"Nats-Msg-Id":             payment.Business,
	} {
		if got, ok := c.Entry(name); got != want || ok != (want != payment.Business) {
			t.Errorf("%s is %v, %t; want %v", name, got, ok, want)
		}
	}
}

func TestDuplicateCode(t *testing.T) {
	c := catalog.New()
	for text, want := range map[string]bool{
		"23505": true, "SQLSTATE 23505": true, "1062": true, "Duplicate entry": true, "UNIQUE constraint failed": true,
		"23503": false, "40001": false, "10620": false, "foreign key constraint": false, "": false,
	} {
		if got := c.DuplicateCode(text); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}

func TestLookalike(t *testing.T) {
	const v76, v82 = "github.com/stripe/stripe-go/v76", "github.com/stripe/stripe-go/v82"
	c := catalog.New()
	for _, tc := range []struct {
		method, signature string
		want              digest.Symbol
	}{
		{"Exec", "func(context.Context, string, ...interface{}) (github.com/jackc/pgx/v5/pgconn.CommandTag, error)", "github.com/jackc/pgx:Conn.Exec"},
		{"Exec", "func(string, ...any) (database/sql.Result, error)", "database/sql:DB.Exec"},
		{"SetNX", "func(context.Context, string, any, time.Duration) *github.com/redis/go-redis/v9.BoolCmd", "github.com/redis/go-redis:cmdable.SetNX"},
		{"New", "func(*" + v76 + ".TopupParams) (*" + v76 + ".Topup, error)", v76 + "/topup:Client.New"},
		{"Create", "func(context.Context, *" + v82 + ".ChargeCreateParams) (*" + v82 + ".Charge, error)", v82 + ":v1ChargeService.Create"},
		{"Exec", "func(context.Context, string, ...any) error", ""},
		{"SetNX", "func(context.Context, string, any, time.Duration) (bool, error)", ""},
		{"Exec", "func(int, string) (database/sql.Result, error)", ""},
		{"Validate", "func(*" + v76 + ".TopupParams) (*" + v76 + ".Topup, error)", ""},
		{"New", "func(*" + v76 + ".TopupParams) (*" + v76 + ".Charge, error)", ""},
		{"New", "func(*" + v76 + ".TopupParams) error", ""},
		{"New", "func(context.Context, *" + v76 + ".TopupParams) (*" + v76 + ".Topup, error)", ""},
	} {
		if got, ok := c.Lookalike(tc.method, tc.signature); got != tc.want || ok != (tc.want != "") {
			t.Errorf("%s %s is %q, want %q", tc.method, tc.signature, got, tc.want)
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		catalog.New()
	}
}

func BenchmarkFind(b *testing.B) {
	c := catalog.New()
	for name, s := range map[string]digest.Symbol{
		"unknown": "example.com/billing/internal/store:Store.Load",
		"library": "github.com/jackc/pgx/v5/pgxpool:Pool.Exec",
		"stripe":  "github.com/stripe/stripe-go/v76/paymentintent:New",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				catalog.Find[catalog.Statement](c, s)
			}
		})
	}
}
