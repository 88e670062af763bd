// Two groups of tasks share a type. The one that a ticker runs is left empty, and the one that charges with no
// key runs once.
// expect: warning missingkey
package emptygroup

import (
	"log"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type group struct{ tasks []func() error }

func (g *group) add(task func() error) { g.tasks = append(g.tasks, task) }

func (g *group) run() {
	for _, task := range g.tasks {
		log.Print(task())
	}
}

func Start(customer string) {
	setUp, periodic := &group{}, &group{}
	setUp.add(func() error { return pay(customer, "") }) // want warning missingkey
	setUp.run()
	for range time.Tick(time.Minute) {
		periodic.run()
	}
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(700), Currency: stripe.String("usd"), Customer: stripe.String(customer)}
	if key != "" {
		params.SetIdempotencyKey(key)
	}
	_, err := charge.New(params) // want payment(no scope: no key)
	return err
}
