package catalog

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A Payment is a Stripe write that moves money, or adds something billable, each
// time that it is repeated.
type Payment struct {
	Path  string // "{}" stands for an ID
	Write Write  // without Name, Moves and KeyLife
}

// Payments returns the writes that move money. Any other does no harm when it
// is repeated, or is refused.
func Payments() []Payment {
	create := func(resource string) Write { return Write{Resource: resource, Action: "create"} }
	oneUse := func(fields ...string) Caveat {
		return Caveat{fields, "Stripe probably refuses the same card token or payment method a second time"}
	}
	return []Payment{
		{"/v1/charges", Write{Resource: "charge", Action: "create", OneUse: oneUse("Source")}},
		{"/v1/payment_intents", Write{
			Resource: "paymentintent", Action: "create", IfTrue: "Confirm", OrThen: []string{"confirm"},
			OneUse: oneUse("PaymentMethod", "ConfirmationToken"),
		}},
		{"/v1/payment_intents/{}/capture", Write{Resource: "paymentintent", Action: "capture", IfFalse: "FinalCapture"}},
		{"/v1/refunds", Write{Resource: "refund", Action: "create", IfSet: "Amount"}},
		{"/v1/transfers", create("transfer")},
		{"/v1/transfers/{}/reversals", Write{Resource: "transferreversal", Action: "create", IfSet: "Amount"}},
		{"/v1/application_fees/{}/refunds", Write{Resource: "feerefund", Action: "create", IfSet: "Amount"}},
		{"/v1/payouts", create("payout")},
		{"/v1/topups", create("topup")},
		{"/v1/invoiceitems", Write{Resource: "invoiceitem", Action: "create", PartOf: "Invoice"}},
		{"/v1/invoices", Write{
			Resource: "invoice", Action: "create", IfTrue: "AutoAdvance", OrThen: []string{"finalize", "pay"},
		}},
		{"/v1/invoices/{}/add_lines", Write{Resource: "invoice", Action: "addlines"}},
		{"/v1/quotes", Write{Resource: "quote", Action: "create", Draft: true, OrThen: []string{"accept"}}},
		// An incomplete subscription waits for its customer to pay the first invoice.
		{"/v1/subscriptions", Write{
			Resource: "subscription", Action: "create",
			Unless: Exception{Field: "PaymentBehavior", Equals: "default_incomplete", With: "PaymentBehavior"},
			Trial: Caveat{
				[]string{"TrialEnd", "TrialPeriodDays"},
				"it starts a trial for a new customer with no payment method, so nothing is charged until one is added",
			},
		}},
		{"/v1/subscriptions/{}", Write{
			Resource: "subscription", Action: "update", IfSet: "AddInvoiceItems", OrTrue: "BillingCycleAnchorNow",
		}},
		{"/v1/subscription_items", Write{
			Resource: "subscriptionitem", Action: "create",
			Caveat: Caveat{[]string{"Price", "Plan"}, "Stripe probably refuses the same price twice on one subscription"},
		}},
		// A subscription can have only one schedule.
		{"/v1/subscription_schedules", Write{
			Resource: "subscriptionschedule", Action: "create", Unless: Exception{With: "FromSubscription"},
		}},
		{"/v1/credit_notes", create("creditnote")},
		{"/v1/customers/{}/balance_transactions", create("customerbalancetransaction")},
		{"/v1/subscription_items/{}/usage_records", Write{
			Resource: "usagerecord", Action: "create", Unless: Exception{Field: "Action", Equals: "set", With: "Timestamp"},
			IfVaries: "whether usage that is set at different times adds up depends on the price",
		}},
		{"/v1/billing/meter_events", Write{Resource: "billingmeterevent", Action: "create", KeyField: "Identifier"}},
		{"/v2/billing/meter_events", Write{Resource: "v2billingmeterevent", Action: "create", KeyField: "Identifier"}},
		{"/v2/billing/meter_event_stream", Write{
			Resource: "v2billingmetereventstream", Action: "create", KeyField: "Identifier", KeyList: "Events",
		}},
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
		{"/v1/quotes/{}/accept", Write{Resource: "quote", Action: "accept"}},
	}
}

// Sessions returns the writes whose object serves one visit of a customer. Under
// a stable key, the next visit would get one that is used up.
func Sessions() []Payment {
	session := func(resource string) Write { return Write{Resource: resource, Action: "create", Renewed: true} }
	return []Payment{
		{"/v1/checkout/sessions", session("checkoutsession")},
		{"/v1/billing_portal/sessions", session("billingportalsession")},
		{"/v1/setup_intents", session("setupintent")},
		{"/v1/customer_sessions", session("customersession")},
		{"/v1/account_sessions", session("accountsession")},
		{"/v1/account_links", session("accountlink")},
		{"/v1/ephemeral_keys", session("ephemeralkey")},
	}
}

func (c *Catalog) stripeWrite(name, resource, action string) Write {
	w, ok := c.writes[[2]string{resource, action}]
	if !ok {
		w = Write{Resource: resource, Action: action}
	}
	w.Name, w.KeyLife = name, c.provider.KeyLife
	if strings.HasPrefix(strings.TrimPrefix(resource, "/"), "v2") {
		w.KeyLife = c.provider.KeyLifeV2
	}
	return w
}

// knownWrites returns the writes that have more to them than a name, by resource and action.
func knownWrites() map[[2]string]Write {
	writes := map[[2]string]Write{}
	for _, p := range slices.Concat(Payments(), Sessions()) {
		p.Write.Moves = !p.Write.Renewed
		writes[[2]string{p.Write.Resource, p.Write.Action}] = p.Write
	}
	return writes
}

// UnknownPath stands for the paths of a request that a bound of the analysis has hidden.
const UnknownPath = "/..."

// NamesNoResource reports whether the start of a path has nothing but the API's version.
func NamesNoResource(start string) bool {
	return slices.Contains([]string{"", "v1", "v2"}, strings.Trim(start, "/"))
}

// Endpoint describes the write that a raw request makes. A variable part of the
// path reads "{}" or is a formatting verb. A path that is not that of a payment,
// its sequel or a session is its own Resource, with the Action "post".
func (c *Catalog) Endpoint(method, path string) (Write, bool) {
	path, _, _ = strings.Cut(path, "?")
	path = "/" + strings.Trim(path, "/")
	if !strings.EqualFold(method, http.MethodPost) || path == "/v1/invoices/create_preview" {
		return Write{}, false
	}
	if path == UnknownPath {
		w := c.stripeWrite(http.MethodPost+" to Stripe", path, "post")
		w.Moves, w.Unknown = true, "its path could not be followed, and may be a payment's"
		return w, true
	}
	parts := strings.Split(path, "/")
	for i, part := range parts {
		if strings.Contains(part, "%") || strings.Contains(part, "{}") {
			parts[i] = "{}"
		}
	}
	path = strings.Join(parts, "/")
	name := http.MethodPost + " " + path
	for _, p := range slices.Concat(Payments(), sequels(), Sessions()) {
		if fits(parts, p.Path) {
			return c.stripeWrite(name, p.Write.Resource, p.Write.Action), true
		}
	}
	return c.stripeWrite(name, path, "post"), true
}

var (
	slashes = regexp.MustCompile(`/+`)
	version = regexp.MustCompile(`/v[12]/`)
)

// Address returns the path of Stripe's API in a URL, in which Hole stands for each part
// that is not constant. It fails if the URL names another host. Certain says that it
// names Stripe's: other providers have /v1/refunds too, so without a host the code
// around it must show whose it is.
func (c *Catalog) Address(url string) (path string, certain, ok bool) {
	url = slashes.ReplaceAllString(url, "/")
	if _, rest, found := strings.Cut(url, ":/"); found {
		url = rest
	}
	host, path, _ := strings.Cut(url, "/")
	host = host[strings.LastIndexByte(host, '@')+1:]
	certain = strings.EqualFold(strings.TrimSuffix(host, ":443"), c.provider.Host)
	if !certain && host != "" && !strings.HasPrefix(host, Hole) {
		return "", false, false
	}
	if rest := strings.TrimLeft(host, Hole+":"); !certain && rest != "" { // the setting ends in a slash
		path = strings.TrimSuffix(rest+"/"+path, "/")
	}
	path = "/" + strings.TrimPrefix(path, Hole+"/")
	if at := version.FindStringIndex(path); at != nil {
		return path[at[0]:], certain, true
	}
	// The version is in the part that is not constant.
	return "/v1" + path, certain, path != "/"
}

// Listed returns the resource that a GET of a path lists or searches, if it is a payment's.
func Listed(path string) (resource string, ok bool) {
	path, _, _ = strings.Cut(path, "?")
	parts := strings.Split(strings.TrimSuffix(path, "/search"), "/")
	for _, p := range Payments() {
		if p.Write.Action == "create" && fits(parts, p.Path) {
			return p.Write.Resource, true
		}
	}
	return "", false
}

// HasPaymentPath reports whether a text holds the start of a payment's path.
func HasPaymentPath(text string) bool {
	return version.MatchString(text) && slices.ContainsFunc(Payments(), func(p Payment) bool {
		start, _, _ := strings.Cut(p.Path, Hole)
		return strings.Contains(text, start)
	})
}

// FormName returns the name that a field of stripe-go's params has in a request's
// form, and the value that it is sent as if it stands for just one. The entries of
// a list or struct have longer names, which go on with "[".
func FormName(field string) (name, value string) {
	if field == "BillingCycleAnchorNow" {
		return "billing_cycle_anchor", "now"
	}
	var b strings.Builder
	for i, r := range field {
		if i > 0 && unicode.IsUpper(r) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String(), ""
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
