// An iterator yields each customer with a random key, and the body of the range sends it.
// expect: error stablekey
package owniterator

import (
	"iter"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func keyed(customers []string) iter.Seq2[string, string] {
	return func(yield func(customer, key string) bool) {
		for _, customer := range customers {
			if !yield(customer, uuid.NewString()) { // want error stablekey
				return
			}
		}
	}
}

func Collect(customers []string) error {
	for customer, key := range keyed(customers) {
		if err := pay(customer, key); err != nil {
			return err
		}
	}
	return nil
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
