// A loop ranges over a ticker and reads one line of a file on each tick. It ends with the file, so its keyless
// charges are on no schedule.
// expect: warning missingkey
package pacedreader

import (
	"bufio"
	"errors"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Import(file *os.File) error {
	lines := bufio.NewReader(file)
	for range time.Tick(50 * time.Millisecond) {
		customer, err := lines.ReadString('\n')
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		log.Print(pay(strings.TrimSpace(customer)))
	}
	return nil
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
