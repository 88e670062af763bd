// The retrydecline command runs the retrydecline analyzer alone.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/chargeonce/chargeonce/analyzers/retrydecline"
)

func main() { singlechecker.Main(retrydecline.Analyzer) }
