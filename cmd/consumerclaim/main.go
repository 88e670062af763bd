// The consumerclaim command runs the consumerclaim analyzer alone.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/chargeonce/chargeonce/analyzers/consumerclaim"
)

func main() { singlechecker.Main(consumerclaim.Analyzer) }
