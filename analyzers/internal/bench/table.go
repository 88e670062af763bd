package main

import (
	"fmt"
	"math"
)

const heading = "| Situation | chargeonce | Against | Ratio | Target | Met |\n|---|---|---|---|---|---|"

// A line of the table compares two figures.
type line struct {
	situation    string
	ours, theirs float64
	unit, peer   string
	target       float64 // the highest ratio that meets it; zero for none
}

func (l line) String() string {
	ratio := l.ours / l.theirs
	target, met := "", ""
	if l.target > 0 && !math.IsNaN(ratio) {
		target, met = "at most "+fraction(l.target), "no"
		if ratio <= l.target {
			met = "yes"
		}
	}
	return fmt.Sprintf("| %s | %s %s | %s %[3]s, %[5]s | %s | %s | %s |",
		l.situation, rounded(l.ours), l.unit, rounded(l.theirs), l.peer, fraction(ratio), target, met)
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
