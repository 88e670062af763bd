// Demo is a small billing service with one bug for each of six rules.
//
//	stablekey      billing/renewals.go  the key holds the time of the run
//	tickerlock     billing/renewals.go  every replica runs the renewals
//	missingkey     stripegw/gateway.go  transfers carry no key
//	consumerclaim  api/webhook.go       a resent event pays the seller again
//	txclaim        billing/checkout.go  the charge is inside a transaction
//	retryclaim     billing/refunds.go   nothing records a refund before it is tried
//
// billing/topups.go shows a payment done right. The service is here to be
// analysed, and links no database driver.
package main

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"os"

	"example.com/demo/api"
	"example.com/demo/billing"
	"example.com/demo/store"
	"example.com/demo/stripegw"
)

func main() {
	db, err := sql.Open("postgres", os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	service := billing.NewService(store.New(db), stripegw.New(os.Getenv("STRIPE_KEY")))
	go service.RunRenewals(context.Background())

	server := api.NewServer(service, os.Getenv("STRIPE_WEBHOOK_SECRET"))
	log.Fatal(http.ListenAndServe("localhost:8080", server.Routes()))
}
