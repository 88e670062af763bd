package diff

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	unified "github.com/rogpeppe/go-internal/diff"
)

// align pairs the lines that two versions of a file have in the same order.
func align(before, after *File) {
	text := func(f *File) []byte {
		var b []byte
		for _, words := range f.words {
			b = append(append(b, words...), '\n')
		}
		return b
	}
	old, current := Line{before, 0}, Line{after, 0}
	keep := func() {
		pair(old, current, false)
		old, current = old.plus(1), current.plus(1)
	}
	const headerLines = 3
	patch := strings.Split(string(unified.Diff("old", text(before), "new", text(after))), "\n")
	for _, line := range patch[min(headerLines, len(patch)):] {
		switch {
		case strings.HasPrefix(line, "@@"):
			var start int
			_, _ = fmt.Sscanf(line, "@@ -%d", &start) // the library always gives it
			for old.Index < start-1 {
				keep()
			}
		case strings.HasPrefix(line, "-"):
			old = old.plus(1)
		case strings.HasPrefix(line, "+"):
			current = current.plus(1)
		case strings.HasPrefix(line, " "):
			keep()
		}
	}
	for old.exists() && current.exists() {
		keep()
	}
}

func pair(a, b Line, moved bool) {
	a.File.twins[a.Index], b.File.twins[b.Index] = b, a
	a.File.moved[a.Index], b.File.moved[b.Index] = moved, moved
}

// findMoves pairs removed lines with added ones, by Heckel's method: a text that
// is removed once and added once has moved, and so have its equal neighbours.
func findMoves(before, after []*File) {
	removed, added := changedLines(before), changedLines(after)
	free := func(a, b Line) bool {
		return a.exists() && b.exists() && a.Changed() && b.Changed() && a.words() == b.words()
	}
	for _, f := range before {
		for _, old := range f.All() {
			words := old.words()
			unique := len(removed[words]) == 1 && len(added[words]) == 1
			if !unique || !strings.ContainsFunc(words, unicode.IsLetter) || !free(old, added[words][0]) {
				continue
			}
			current := added[words][0]
			pair(old, current, true)
			for _, step := range []int{1, -1} {
				for n := step; free(old.plus(n), current.plus(n)); n += step {
					pair(old.plus(n), current.plus(n), true)
				}
			}
		}
	}
}

func changedLines(files []*File) map[string][]Line {
	byWords := map[string][]Line{}
	for _, f := range files {
		for _, line := range f.All() {
			if line.Changed() {
				byWords[line.words()] = append(byWords[line.words()], line)
			}
		}
	}
	return byWords
}

// gap returns the place on the other side that follows the nearest line above l
// that both sides have. A line that has moved counts only if follow is set.
func (l Line) gap(follow bool) Line {
	for above := l.plus(-1); above.exists(); above = above.plus(-1) {
		if !above.Changed() && (follow || !above.Moved()) {
			return above.twin().plus(1)
		}
	}
	return Line{l.File.other, 0}
}

// rewrite returns the added line that a removed one has become, if there is one:
// of those in its place, the one that shares the most tokens, and at least half.
func (d *Diff) rewrite(old Line) Line {
	best, ok := d.rewrites[old]
	if ok {
		return best
	}
	offset := 0 // in its run of removed lines, which breaks a tie
	for old.plus(-offset-1).exists() && old.plus(-offset-1).Changed() {
		offset++
	}
	const least = 0.5
	tokens, top := tokenize(old), 0.0
	start := old.gap(true)
	for line := start; line.exists() && line.Changed(); line = line.plus(1) {
		score := likeness(tokens, tokenize(line))
		better := score > top || score == top && line.Index-start.Index <= offset
		if score >= least && better && line.IsCode() == old.IsCode() {
			best, top = line, score
		}
	}
	d.rewrites[old] = best
	return best
}

var token = regexp.MustCompile(`[\pL\pN_]+|\S`)

// tokenize counts a line's tokens, but for those of a comment after its code.
func tokenize(l Line) map[string]int {
	code, _, _ := strings.Cut(l.words(), " //")
	code, _, _ = strings.Cut(code, " --")
	counts := map[string]int{}
	for _, t := range token.FindAllString(code, -1) {
		counts[t]++
	}
	return counts
}

// likeness is the Dice coefficient of two bags of tokens.
func likeness(a, b map[string]int) float64 {
	shared, total := 0, 0
	for t, n := range a {
		shared, total = shared+min(n, b[t]), total+n
	}
	for _, n := range b {
		total += n
	}
	return 2 * float64(shared) / float64(max(total, 1))
}
