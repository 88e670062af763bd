// Chargeonce finds the paths on which a Go service charges a customer twice
// through Stripe.
//
//	chargeonce [flags] [packages]
//	chargeonce audit [flags] [packages]
//	chargeonce explain [rule]
//	go vet -vettool=$(which chargeonce) [packages]
//
// It exits with status 0 if it finds no error, 1 if it does, and 2 if it could
// not do the whole job. Run chargeonce -h for the flags, and see docs/command.md.
package main

import "github.com/chargeonce/chargeonce/analyzers/cli"

func main() { cli.Main() }
