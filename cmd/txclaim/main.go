// The txclaim command runs the txclaim analyzer alone.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/chargeonce/chargeonce/analyzers/txclaim"
)

func main() { singlechecker.Main(txclaim.Analyzer) }
