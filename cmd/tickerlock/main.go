// The tickerlock command runs the tickerlock analyzer alone.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/chargeonce/chargeonce/analyzers/tickerlock"
)

func main() { singlechecker.Main(tickerlock.Analyzer) }
