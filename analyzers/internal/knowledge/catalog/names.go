package catalog

import (
	"fmt"
	"go/token"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// namedFamily pairs the guards that are known only by a name or a declaration.
const namedFamily = "named"

// Entry says what the header, message attribute, context key or environment
// variable of this name holds, if it is not a business value.
func (c *Catalog) Entry(name string) (payment.IngredientKind, bool) {
	switch strings.ToLower(name) {
	case "approximatereceivecount", "x-death", "x-delivery-count", "x-acquired-count", "jmsxdeliverycount",
		"reconsumetimes", "_watermill_requeuer_retries", "deliveryattempt",
		"x-cloudtasks-taskretrycount", "x-cloudtasks-taskexecutioncount",
		"x-appengine-taskretrycount", "x-appengine-taskexecutioncount",
		"x-retry-count", "retry-count", "x-retries", "x-attempt", "x-attempts":
		return payment.Attempt, true
	case "x-request-id", "request-id", "x-correlation-id", "traceparent", "x-amzn-trace-id", "x-amzn-requestid",
		"x-b3-traceid", "x-b3-spanid", "x-cloud-trace-context", "uber-trace-id", "cf-ray",
		"stripe-signature", "delay_time":
		return payment.Delivery, true
	case "senttimestamp", "sequencenumber", "approximatefirstreceivetimestamp", "awstraceheader", "origin_message_id":
		return payment.MessageID, true
	case "hostname", "pod_name", "pod_ip", "pod_uid":
		return payment.Process, true
	}
	return payment.Business, false
}

// DuplicateCode reports whether a program that compares an error with this
// constant is looking for a unique violation.
func (c *Catalog) DuplicateCode(constant string) bool {
	text := strings.ToLower(constant)
	switch text {
	case "1062", // MySQL
		"1555", "2067", // SQLite: primary key, unique index
		"11000", // MongoDB
		"unique", "duplicate":
		return true
	}
	return slices.ContainsFunc([]string{
		"23505", "unique_violation", "unique violation", "duplicate key", "duplicated key", "unique constraint",
		"duplicate entry", "error 1062", "e11000", "conditionalcheckfailed",
	}, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// Named is NamedOn for a method whose interface has no telling name.
func (c *Catalog) Named(method string) (role Role, ok bool) { return c.NamedOn("", method) }

// NamedOn returns what the name of an interface's method says that it does. It is
// the last resort, for an interface with no visible implementation.
func (c *Catalog) NamedOn(owner, method string) (role Role, ok bool) {
	name := capitalized(method)
	if startsWithWord(name, "Try", "Must") {
		name = strings.TrimPrefix(strings.TrimPrefix(name, "Try"), "Must")
		if startsWithWord(name, "Insert", "Create", "Mark", "Record", "Begin", "Start") && !startsWithWord(method, "Must") {
			return namedGuard(payment.Claim), true
		}
	}
	switch strings.TrimSuffix(strings.TrimSuffix(name, "Transaction"), "Tx") {
	case "Begin":
		return Begin{}, true
	case "Commit":
		return End{Commit: true}, true
	case "Rollback":
		return End{}, true
	}
	switch {
	case startsWithWord(name, "Reserve", "Acquire"):
		return reserved(capitalized(owner), name)
	case startsWithWord(name, "Unlock", "Release", "Unclaim", "Unreserve", "Resign"):
		return Release{Family: namedFamily}, true
	case startsWithWord(name, "With", "Run", "Do") && hasWord(name, "Lock", "Locked", "Exclusive", "Exclusively"):
		return Callback{Func: Every, Locked: true}, true
	case startsWithWord(name, "Claim"),
		startsWithWord(name, "Insert", "Create", "Put", "Set", "Add", "Save", "Store", "Record", "Mark") &&
			hasWord(name, "IfAbsent", "IfNotExists", "IfNotExist", "IfNew", "IfMissing", "Once", "NX"):
		return namedGuard(payment.Claim), true
	case startsWithWord(name, "Lock", "Obtain", "AdvisoryLock", "IsLeader", "AmLeader", "Campaign"):
		return namedGuard(payment.Lock), true
	case startsWithWord(name, "Exists", "Get", "Find", "Has", "Is", "Was", "Already", "Seen", "Lookup", "Load", "Contains"),
		strings.HasSuffix(name, "Exists"):
		return Lookup{}, true
	case startsWithWord(name, "Save", "Insert", "Create", "Record", "Mark", "Store", "Put", "Upsert"):
		return Save{}, true
	}
	return nil, false
}

// NameOtherThings reports whether the names of a read and a write each say what record
// they are about, and do not agree, as with GetUser and SaveAuditLog.
func NameOtherThings(read, write string) bool {
	got := object(read, "Get", "Find", "Load", "Lookup")
	put := object(write, "Save", "Insert", "Create", "Store", "Put", "Upsert")
	return got != "" && put != "" && !strings.Contains(got, put) && !strings.Contains(put, got)
}

// object returns the singular of what follows one of the verbs in a name, up to any "By" or "For".
func object(method string, verbs ...string) string {
	for _, verb := range verbs {
		if name := capitalized(method); startsWithWord(name, verb) {
			name = name[len(verb):]
			for i := range name {
				if startsWithWord(name[i:], "By", "For", "With") {
					name = name[:i]
					break
				}
			}
			return strings.TrimSuffix(name, "s")
		}
	}
	return ""
}

// NamesKey reports whether a column's name says that it is there to keep out duplicates.
// It decides only what a message mentions.
func NamesKey(column string) bool {
	return strings.HasSuffix(column, "key") || strings.Contains(column, "idempot") || strings.Contains(column, "dedup")
}

// Generates reports whether the name of an interface's method says that it makes a new value.
func Generates(method string) bool {
	return startsWithWord(capitalized(method), "New", "Next", "Generate", "Gen", "Random")
}

// reserved tells a guard from the reserving of stock or seats and the acquiring of a
// connection, by what is reserved. The interface's name says so if the method's does not.
func reserved(owner, method string) (role Role, ok bool) {
	what := strings.TrimPrefix(strings.TrimPrefix(method, "Reserve"), "Acquire")
	if what == "" || what == "Context" {
		what = owner
	}
	switch {
	case hasWord(what, "Lock", "Locks", "Locker", "Lease", "Leases", "Leaser", "Mutex", "Leader", "Leadership"):
		return namedGuard(payment.Lock), true
	case hasWord(what, "Payment", "Payments", "Charge", "Charges", "Refund", "Refunds", "Payout", "Payouts",
		"Transfer", "Transfers", "Invoice", "Invoices", "Event", "Events", "Message", "Messages", "Webhook", "Webhooks",
		"Key", "Keys", "Idempotency", "Claim", "Claims", "Dedup", "Dedupe", "Deduper"):
		return namedGuard(payment.Claim), true
	}
	return nil, false
}

func capitalized(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

func namedGuard(kind payment.GuardKind) Acquire {
	return Acquire{Kind: kind, Family: namedFamily, Answer: Count}
}

// startsWithWord reports whether a camel-case name starts with one of the words.
func startsWithWord(name string, words ...string) bool {
	for _, word := range words {
		if rest, ok := strings.CutPrefix(name, word); ok {
			if next, _ := utf8.DecodeRuneInString(rest); !unicode.IsLower(next) {
				return true
			}
		}
	}
	return false
}

func hasWord(name string, words ...string) bool {
	for i := range name {
		if startsWithWord(name[i:], words...) {
			return true
		}
	}
	return false
}

// Declared returns the row for a symbol that a directive or the configuration
// says is of the given kind.
func Declared(kind string, s digest.Symbol) (Row, error) {
	path, owner, name := s.Split()
	if path == "" || !token.IsIdentifier(name) {
		return Row{}, fmt.Errorf("%q does not name a function or method", s)
	}
	row := Row{Package: path, Type: owner, Names: []string{name}}
	switch kind {
	case "claim":
		row.Role = namedGuard(payment.Claim)
	case "lock":
		row.Role = namedGuard(payment.Lock)
	case "retry":
		row.Role = Callback{Func: Every, Scope: payment.Retry}
	case "consumer":
		row.Role = Callback{Func: Every, Scope: payment.Consumer}
	case "schedule":
		row.Role = Callback{Func: Every, Scope: payment.Schedule}
	case "stable":
		row.Role = External{}
	case "unstable":
		row.Role = random()
	case "payment":
		if owner == "" {
			plain := Unversioned(path)
			owner = plain[strings.LastIndexByte(plain, '/')+1:]
		}
		row.Role = Write{
			Name: owner + "." + name, Resource: string(s), Action: "create",
			Moves: true, Declared: true, KeyLife: Stripe().KeyLife,
		}
	default:
		return Row{}, fmt.Errorf("unknown kind %q: want claim, lock, retry, consumer, schedule, payment, stable or unstable", kind)
	}
	return row, nil
}
