// The missingkey command runs the missingkey analyzer alone.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/chargeonce/chargeonce/analyzers/missingkey"
)

func main() { singlechecker.Main(missingkey.Analyzer) }
