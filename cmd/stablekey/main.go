// The stablekey command runs the stablekey analyzer alone.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/chargeonce/chargeonce/analyzers/stablekey"
)

func main() { singlechecker.Main(stablekey.Analyzer) }
