package catalog

import "slices"

// MeansFields returns the fields of a customer's or a subscription's params that give
// Stripe a way to collect money, or that bill at once in spite of a trial.
func MeansFields() []string {
	return []string{
		"PaymentMethod", "Source", "Token", "InvoiceSettings", "DefaultPaymentMethod", "DefaultSource",
		"CollectionMethod", "AddInvoiceItems", "TrialEndNow",
	}
}

// MakesCustomer reports whether w creates a customer.
func (w Write) MakesCustomer() bool { return w.Resource == "customer" && w.Action == "create" }

// GivesMeans reports whether w may give a customer that exists a means of payment.
func (w Write) GivesMeans() bool {
	resources := []string{"customer", "paymentmethod", "paymentsource", "card", "bankaccount", "source", "setupintent"}
	return slices.Contains(resources, w.Resource) && !w.MakesCustomer()
}
