package compare_test

import (
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/compare"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/diff"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// keyed is a program whose key is the expression KEY.
const keyed = `
type Order struct {
	ID, Customer string
	Line         int
	Due          time.Time
}

func Pay(o Order, region string, legacy bool) {
	params := &stripe.ChargeParams{Customer: &o.Customer}
	params.SetIdempotencyKey(KEY)
	charge.New(params)
}

func join(parts ...string) string { return strings.Join(parts, "/") }

func loop(parts ...string) (key string) {
	var b strings.Builder
	for _, part := range parts {
		b.WriteString(part)
	}
	return b.String()
}

func build(kind, id string) string {
	var b strings.Builder
	b.WriteString(kind)
	b.WriteByte('/')
	fmt.Fprint(&b, id)
	return b.String()
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

func stream(kind, id string) string {
	h := sha256.New()
	fmt.Fprintf(h, "%s/%s", kind, id)
	return hex.EncodeToString(h.Sum(nil))
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
`

func keyChange(t *testing.T, old, current string) compare.KeyChange {
	t.Helper()
	c := compare.Flows(flowtest.Flows(t, old), flowtest.Flows(t, current), diff.Trees("old", "new", nil))
	if len(c.Matches) != 1 || c.Matches[0].Kind != compare.Continued {
		t.Fatalf("the matches are %+v", c.Matches)
	}
	m := c.Matches[0]
	if !m.Old.Key.Stable() || !m.New.Key.Stable() {
		t.Fatalf("a key is not stable: %+v, %+v", m.Old.Key, m.New.Key)
	}
	t.Logf("%q and %q", m.Old.Key.Formula, m.New.Key.Formula)
	return m.KeyChange()
}

func TestKeyFormulas(t *testing.T) {
	const plain = `"order/" + o.ID`
	for _, test := range []struct {
		old, current string
		want         compare.KeyChange
	}{
		{plain, `fmt.Sprintf("order/%v", o.ID)`, compare.SameKey},
		{plain, `strings.Join([]string{"order", o.ID}, "/")`, compare.SameKey},
		{plain, `join("order", o.ID)`, compare.SameKey},
		{plain, `build("order", o.ID)`, compare.SameKey},
		{plain, `loop("order/", o.ID)`, compare.SameKey},
		{plain, `strings.TrimSpace("order/" + o.ID)`, compare.SameKey},
		{`fmt.Sprint(o.Line)`, `strconv.FormatInt(int64(o.Line), 10)`, compare.SameKey},
		{`hash("order/" + o.ID)`, `hash(join("order", o.ID))`, compare.SameKey},
		{`either(legacy, o.ID, "order/" + o.ID)`, plain, compare.SameKey},

		{plain, `"orders/" + o.ID`, compare.ReplacedKey},
		{plain, `"order/" + o.Customer`, compare.ReplacedKey},
		{plain, `"order/" + region`, compare.ReplacedKey},
		{plain, `"order/" + o.ID + region`, compare.ReplacedKey},
		{plain, `hex.EncodeToString([]byte("order/" + o.ID))`, compare.ReplacedKey},
		{plain, `strings.ToUpper("order/" + o.ID)`, compare.ReplacedKey},
		{plain, `strings.Join([]string{"order", o.ID}, ":")`, compare.ReplacedKey},
		{plain, `build("cart", o.ID)`, compare.ReplacedKey},
		{plain, `loop("order/", o.Customer)`, compare.ReplacedKey},
		{plain, `hash("order/" + o.ID)`, compare.ReplacedKey},
		{`join(o.ID, region)`, `join(region, o.ID)`, compare.ReplacedKey},
		{`fmt.Sprintf("%d", o.Line)`, `fmt.Sprintf("%04d", o.Line)`, compare.ReplacedKey},
		{`hash("order/" + o.ID)`, `hash("cart/" + o.ID)`, compare.ReplacedKey},
		{`stream("order", o.ID)`, `stream("cart", o.ID)`, compare.ReplacedKey},
		{`o.ID + o.Due.Format("2006-01")`, `o.ID + o.Due.Format("200601")`, compare.ReplacedKey},
		{`o.ID + o.Due.Format("2006-01")`, `o.ID + o.Due.UTC().Format("2006-01")`, compare.ReplacedKey},

		{plain, `either(legacy, "order/" + o.ID, "v2/" + o.ID)`, compare.ExtraKey},
	} {
		t.Run(test.current, func(t *testing.T) {
			got := keyChange(t, strings.Replace(keyed, "KEY", test.old, 1), strings.Replace(keyed, "KEY", test.current, 1))
			if got != test.want {
				t.Errorf("from %s: got %d, want %d", test.old, got, test.want)
			}
		})
	}
}

func TestKeyShiftShowsOneText(t *testing.T) {
	for _, test := range []struct{ old, current, want string }{
		{"a or a/{x}", "b or b/{x}", "a -> b"},
		{"a or b", "a or c", "b -> c"},
		{"a", "a or b", "a -> also b"},
	} {
		flow := func(text string) *payment.Flow { return &payment.Flow{Key: payment.Key{Text: text}} }
		if got := compare.KeyShift(compare.Match{Old: flow(test.old), New: flow(test.current)}); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestRenamedSourcesAreTheSame(t *testing.T) {
	old := strings.Replace(keyed, "KEY", `region + "/" + o.ID`, 1)
	for name, edits := range map[string][]string{
		"field":            {"ID,", "Number,", "o.ID", "o.Number"},
		"type":             {"Order", "Purchase"},
		"field added":      {"ID,", "Shop, ID,"},
		"parameter":        {"region", "zone"},
		"parameter moved":  {"o Order, region string", "region string, o Order"},
		"field to its own": {"Pay(o Order,", "Pay(orderID string, o Order,", "o.ID", "orderID"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := keyChange(t, old, strings.NewReplacer(edits...).Replace(old)); got != compare.SameKey {
				t.Errorf("got %d", got)
			}
		})
	}
}

func TestFieldThatIsSetOutOfSight(t *testing.T) {
	const old = `
type Order struct{ ID, Customer string }

func columns(o *Order) []any { return []any{&o.ID, &o.Customer} }

func Pay(row *sql.Row) {
	var o Order
	row.Scan(columns(&o)...)
	params := &stripe.ChargeParams{}
	params.SetIdempotencyKey("order/" + o.ID)
	charge.New(params)
}`
	if got := keyChange(t, old, strings.Replace(old, "+ o.ID", "+ o.Customer", 1)); got != compare.ReplacedKey {
		t.Errorf("got %d", got)
	}
}

func TestColumnIsTheValueThatItIsLookedUpBy(t *testing.T) {
	const old = `
type Server struct{ db *sql.DB }

type Order struct{ Number, Buyer string }

func (s *Server) Mount(mux *http.ServeMux) { mux.HandleFunc("POST /pay/{ref}", s.pay) }

func (s *Server) load(ref string) (o Order) {
	s.db.QueryRow("SELECT number, buyer FROM orders WHERE number = $1", ref).Scan(&o.Number, &o.Buyer)
	return o
}

func (s *Server) pay(w http.ResponseWriter, r *http.Request) { s.collect(r.PathValue("ref")) }

func (s *Server) collect(ref string) {
	o := s.load(ref)
	params := &stripe.ChargeParams{Customer: &o.Buyer}
	params.SetIdempotencyKey("order/" + o.Number)
	charge.New(params)
}`
	asked := strings.Replace(old, "+ o.Number", "+ ref", 1)
	if there, back := keyChange(t, old, asked), keyChange(t, asked, old); there != compare.SameKey || back != there {
		t.Errorf("the value asked for: got %d, and back %d", there, back)
	}
	if got := keyChange(t, asked, strings.Replace(old, "+ o.Number", "+ o.Buyer", 1)); got != compare.ReplacedKey {
		t.Errorf("another column: got %d", got)
	}
}

func TestStoredNamesOutliveGoNames(t *testing.T) {
	old := strings.NewReplacer("KEY", "o.Due.String()", "time.Time", "time.Time `bson:\"due\"`").Replace(keyed)
	current := strings.NewReplacer("\tDue ", "\tNote string\n\tDeadline ", "o.Due", "o.Deadline").Replace(old)
	if got := keyChange(t, old, current); got != compare.SameKey {
		t.Errorf("got %d", got)
	}
}

func TestIDsOfTwoRecordsDiffer(t *testing.T) {
	const old = "type Order struct { ID string `json:\"id\"` }\ntype Buyer struct { Name string; ID string `json:\"id\"` }" + `
func Pay(o Order, b Buyer) {
	params := &stripe.ChargeParams{}
	params.SetIdempotencyKey("fee/" + o.ID)
	charge.New(params)
}`
	if got := keyChange(t, old, strings.Replace(old, "o.ID", "b.ID", 1)); got != compare.ReplacedKey {
		t.Errorf("got %d", got)
	}
}

func TestStripeObjectsHaveTheirOwnIDs(t *testing.T) {
	const old = `
func Pay(c *stripe.Charge, in *stripe.Invoice) {
	params := &stripe.ChargeParams{}
	params.SetIdempotencyKey("fee/" + c.ID)
	charge.New(params)
}`
	if got := keyChange(t, old, strings.Replace(old, "c.ID", "in.ID", 1)); got != compare.ReplacedKey {
		t.Errorf("got %d", got)
	}
}

func TestGetterIsItsField(t *testing.T) {
	const old = `
type Request struct{ Ticket string }

func (r *Request) GetTicket() string {
	if r != nil {
		return r.Ticket
	}
	return ""
}

func Pay(r *Request) {
	params := &stripe.ChargeParams{}
	params.SetIdempotencyKey("ticket/" + r.Ticket)
	charge.New(params)
}`
	current := strings.Replace(old, "+ r.Ticket", "+ r.GetTicket()", 1)
	if got := keyChange(t, old, current); got != compare.SameKey {
		t.Errorf("got %d", got)
	}
	if text := flowtest.Only(t, current).Key.Text; strings.Contains(text, " or ") {
		t.Errorf("the key reads %q", text)
	}
}

func TestRenamedRouteParameter(t *testing.T) {
	const old = `
func Mount(mux *http.ServeMux) { mux.HandleFunc("POST /shops/{shop}/orders/{id}", pay) }

func pay(w http.ResponseWriter, r *http.Request) {
	params := &stripe.ChargeParams{}
	params.SetIdempotencyKey("order/" + r.PathValue("id"))
	charge.New(params)
}`
	renamed := strings.NewReplacer("{id}", "{order}", `"id"`, `"order"`).Replace(old)
	if got := keyChange(t, old, renamed); got != compare.SameKey {
		t.Errorf("renamed: got %d", got)
	}
	if got := keyChange(t, old, strings.Replace(old, `"id"`, `"shop"`, 1)); got != compare.ReplacedKey {
		t.Errorf("another parameter: got %d", got)
	}
}
