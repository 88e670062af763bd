// The keyreuse command runs the keyreuse analyzer alone.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/chargeonce/chargeonce/analyzers/keyreuse"
)

func main() { singlechecker.Main(keyreuse.Analyzer) }
