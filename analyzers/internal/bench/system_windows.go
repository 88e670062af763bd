package main

import (
	"math"
	"os"
)

const exeSuffix = ".exe"

// peakMemory is not known on Windows.
func peakMemory(*os.ProcessState) float64 { return math.NaN() }
