// A ticker paces keyless charges for the lines of a file. The loop ends with the file, so it is no schedule.
// expect: warning missingkey
package pacedfile

import (
	"bufio"
	"log"
	"os"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Import(file *os.File) error {
	pace := time.NewTicker(50 * time.Millisecond)
	defer pace.Stop()
	lines := bufio.NewScanner(file)
	for lines.Scan() {
		<-pace.C
		log.Print(pay(lines.Text()))
	}
	return lines.Err()
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
