// The retryclaim command runs the retryclaim analyzer alone.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/chargeonce/chargeonce/analyzers/retryclaim"
)

func main() { singlechecker.Main(retryclaim.Analyzer) }
