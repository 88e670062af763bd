package main

import (
	"fmt"
	"math"
)

const heading = "| Situation | chargeonce | Against | Ratio | Target | Met | Ratio of CPU times |\n" +
	"|---|---|---|---|---|---|---|"

// A line of the table compares two figures.
type line struct {
	situation    string
	ours, theirs float64
	unit, peer   string
	target       float64 // the highest ratio that meets it
	cpuRatio     float64 // which other work on the machine disturbs less than the clock's
}

func timed(situation string, ours, theirs cost, peer string, target float64) line {
	return line{situation, ours.clock, theirs.clock, "s", peer, target, ours.cpu / theirs.cpu}
}

func sized(situation string, ours, theirs float64, peer string, target float64) line {
	return line{situation, ours, theirs, "MB", peer, target, math.NaN()}
}

func (l line) String() string {
	ratio, met := l.ours/l.theirs, "no"
	if math.IsNaN(ratio) {
		return fmt.Sprintf("| %s | %s %s | | | | | |", l.situation, rounded(l.ours), l.unit)
	} else if ratio <= l.target {
		met = "yes"
	}
	return fmt.Sprintf("| %s | %s %s | %s %[3]s, %[5]s | %s | %s | %s | %s |", l.situation, rounded(l.ours), l.unit,
		rounded(l.theirs), l.peer, fraction(ratio), fraction(l.target), met, fraction(l.cpuRatio))
}

// fraction writes a small ratio as its inverse, which is easier to read.
func fraction(ratio float64) string {
	if ratio <= 0.5 {
		return "1/" + rounded(1/ratio)
	}
	return rounded(ratio)
}

func rounded(x float64) string {
	if math.IsNaN(x) {
		return "–"
	}
	if x >= 100 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
}
