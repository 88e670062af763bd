package catalog

import (
	"net/http"
	"strings"
)

// A Payment is a Stripe write that moves money, or adds something billable, each
// time that it is repeated.
type Payment struct {
	Path  string // "{}" stands for an ID
	Write Write  // without Name and Moves
}

// Payments returns the writes that move money. Any other does no harm when it
// is repeated, or is refused.
func Payments() []Payment {
	create := func(resource string) Write { return Write{Resource: resource, Action: "create"} }
	return []Payment{
		{"/v1/charges", create("charge")},
		{"/v1/payment_intents", Write{Resource: "paymentintent", Action: "create", IfTrue: "Confirm", OrThen: []string{"confirm"}}},
		{"/v1/payment_intents/{}/capture", Write{Resource: "paymentintent", Action: "capture", IfFalse: "FinalCapture"}},
		{"/v1/refunds", Write{Resource: "refund", Action: "create", IfSet: "Amount"}},
		{"/v1/transfers", create("transfer")},
		{"/v1/transfers/{}/reversals", Write{Resource: "transferreversal", Action: "create", IfSet: "Amount"}},
		{"/v1/application_fees/{}/refunds", Write{Resource: "feerefund", Action: "create", IfSet: "Amount"}},
		{"/v1/payouts", create("payout")},
		{"/v1/topups", create("topup")},
		{"/v1/invoiceitems", create("invoiceitem")},
		{"/v1/invoices", Write{Resource: "invoice", Action: "create", IfTrue: "AutoAdvance", OrThen: []string{"finalize", "pay"}}},
		{"/v1/invoices/{}/add_lines", Write{Resource: "invoice", Action: "addlines"}},
		{"/v1/subscriptions", create("subscription")},
		{"/v1/subscription_items", create("subscriptionitem")},
		// A subscription can have only one schedule.
		{"/v1/subscription_schedules", Write{Resource: "subscriptionschedule", Action: "create", Unless: Exception{With: "FromSubscription"}}},
		{"/v1/credit_notes", create("creditnote")},
		{"/v1/customers/{}/balance_transactions", create("customerbalancetransaction")},
		{"/v1/subscription_items/{}/usage_records", Write{Resource: "usagerecord", Action: "create", Unless: Exception{"Action", "set", "Timestamp"}}},
		{"/v1/billing/meter_events", Write{Resource: "billingmeterevent", Action: "create", KeyField: "Identifier"}},
		{"/v2/billing/meter_events", Write{Resource: "v2billingmeterevent", Action: "create", KeyField: "Identifier"}},
		{"/v2/billing/meter_event_stream", create("v2billingmetereventstream")},
		{"/v1/billing/credit_grants", create("billingcreditgrant")},
		{"/v1/treasury/outbound_payments", create("treasuryoutboundpayment")},
		{"/v1/treasury/outbound_transfers", create("treasuryoutboundtransfer")},
		{"/v1/treasury/inbound_transfers", create("treasuryinboundtransfer")},
		{"/v1/climate/orders", create("climateorder")},
		{"/v1/terminal/readers/{}/refund_payment", Write{Resource: "terminalreader", Action: "refundpayment", IfSet: "Amount"}},
	}
}

// sequels returns the writes that make a payment of the creation before them.
func sequels() []Payment {
	return []Payment{
		{"/v1/payment_intents/{}/confirm", Write{Resource: "paymentintent", Action: "confirm"}},
		{"/v1/invoices/{}/finalize", Write{Resource: "invoice", Action: "finalize"}},
		{"/v1/invoices/{}/pay", Write{Resource: "invoice", Action: "pay"}},
	}
}

func (c *Catalog) stripeWrite(name, resource, action string) Write {
	for i := range c.payments {
		if p := &c.payments[i]; p.Write.Resource == resource && p.Write.Action == action {
			w := p.Write
			w.Name, w.Moves = name, true
			return w
		}
	}
	return Write{Name: name, Resource: resource, Action: action}
}

// Endpoint describes the write that a raw request makes. A variable part of the
// path reads "{}" or is a formatting verb. A path that is neither a payment nor
// the sequel of one is its own Resource, with the Action "post".
func (c *Catalog) Endpoint(method, path string) (Write, bool) {
	path, _, _ = strings.Cut(path, "?")
	path = "/" + strings.Trim(path, "/")
	if !strings.EqualFold(method, http.MethodPost) || path == "/v1/invoices/create_preview" {
		return Write{}, false
	}
	parts := strings.Split(path, "/")
	for i, part := range parts {
		if strings.Contains(part, "%") || strings.Contains(part, "{}") {
			parts[i] = "{}"
		}
	}
	path = strings.Join(parts, "/")
	name := http.MethodPost + " " + path
	for _, p := range append(Payments(), sequels()...) {
		if fits(parts, p.Path) {
			return c.stripeWrite(name, p.Write.Resource, p.Write.Action), true
		}
	}
	return Write{Name: name, Resource: path, Action: "post"}, true
}

// fits reports whether the parts of a path are those of pattern, with anything
// in place of an ID.
func fits(parts []string, pattern string) bool {
	wanted := strings.Split(pattern, "/")
	if len(wanted) != len(parts) {
		return false
	}
	for i, want := range wanted {
		if want != "{}" && want != parts[i] {
			return false
		}
	}
	return true
}
