// One helper drafts an invoice and another finalizes it. The job calls both, so each re-run issues a new
// invoice.
// expect: error missingkey, error consumerclaim
package createfinalize

import (
	"context"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

type Args struct{ Customer string }

func (Args) Kind() string { return "invoice" }

type Worker struct {
	river.WorkerDefaults[Args]
	api *client.API
}

func (w *Worker) Work(_ context.Context, job *river.Job[Args]) error {
	id, err := w.draft(job.Args.Customer) // want error consumerclaim
	if err != nil {
		return err
	}
	return w.issue(id)
}

func (w *Worker) draft(customerID string) (string, error) {
	inv, err := w.api.Invoices.New(&stripe.InvoiceParams{Customer: &customerID}) // want error missingkey
	if err != nil {
		return "", err
	}
	return inv.ID, nil
}

func (w *Worker) issue(id string) error {
	_, err := w.api.Invoices.FinalizeInvoice(id, nil)
	return err
}
