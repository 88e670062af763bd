// Another package builds the client with the proxy, and the service uses it behind an interface.
// expect: quiet
package main

import (
	"log"
	"os"

	"optin.test/caps/interfaceproxy/stripegw"
)

type Gateway interface {
	Charge(customer string, cents int64) error
}

type Service struct{ gateway Gateway }

func (s *Service) Collect(customer string, cents int64) error {
	return s.gateway.Charge(customer, cents)
}

func Run(customer string, cents int64) error {
	s := &Service{gateway: stripegw.New(os.Getenv("PAYMENT_PROXY_URL"))}
	return s.Collect(customer, cents)
}

func main() {
	if err := Run(os.Args[1], 500); err != nil {
		log.Fatal(err)
	}
}
