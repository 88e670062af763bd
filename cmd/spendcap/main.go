// The spendcap command runs the spendcap analyzer alone.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/chargeonce/chargeonce/analyzers/spendcap"
)

func main() { singlechecker.Main(spendcap.Analyzer) }
