package baseline

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/atomicfile"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// The file is a header and one entry a line, which keeps its diffs and merges
// readable. The version changes with the syntax or with what is hashed.
const (
	header  = "chargeonce baseline "
	version = 1
	legend  = "# Known hazards: rule, severity, fingerprint, subject. Written by chargeonce -write-baseline."

	maxSize = 32 << 20 // some 100,000 entries
)

var entrySyntax = regexp.MustCompile(`^([a-z][a-z0-9-]*)[ \t]+(\S+)[ \t]+([0-9A-Za-z]+)(?:[ \t]+(.*))?$`)

// String returns the entry as a line of the file, with no line break.
func (e Entry) String() string {
	// The subject is for people and is never compared, so it can be flattened.
	subject := strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return ' '
		}
		return r
	}, e.Subject)
	return strings.TrimSpace(fmt.Sprintf("%s %s %s %s", e.Rule, e.Severity, e.ID, subject))
}

// Write replaces the named file with the baseline, or on an error leaves it as
// it was. Call it only after a complete run: what a run skipped would drop out.
func (b Baseline) Write(name string) error {
	var text bytes.Buffer
	fmt.Fprintf(&text, "%s%d\n%s\n", header, version, legend)
	for _, e := range b {
		fmt.Fprintln(&text, e)
	}
	if text.Len() > maxSize {
		return tooLarge(name)
	}
	return atomicfile.Write(name, text.Bytes())
}

// Read reads a file that Write wrote and that people may have edited. Its
// errors name the file, the line and the cure.
func Read(name string) (Baseline, error) {
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such baseline; create it with -write-baseline", name)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()

	text, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxSize {
		return nil, tooLarge(name)
	}
	return parse(name, string(text))
}

func tooLarge(name string) error {
	return fmt.Errorf("%s: a baseline may not exceed %d MiB", name, maxSize>>20)
}

func parse(name, text string) (Baseline, error) {
	var (
		b         Baseline
		sawHeader bool
		number    int
	)
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		number++
		var err error
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case strings.HasPrefix(line, "<<<<<<<"):
			err = errors.New("unresolved merge conflict; resolve it, or write the file again with -write-baseline")
		case !sawHeader:
			sawHeader, err = true, checkHeader(line)
		default:
			var e Entry
			e, err = parseEntry(line)
			e.Line = number
			b = append(b, e)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	if !sawHeader {
		return nil, fmt.Errorf("%s:1: %w", name, checkHeader(""))
	}
	return b, nil
}

func checkHeader(line string) error {
	digits, ok := strings.CutPrefix(line, header)
	v, err := strconv.Atoi(digits)
	switch {
	case !ok || err != nil || v < 1:
		return fmt.Errorf("not a baseline, which is UTF-8 text that starts with %q; create one with -write-baseline", header+strconv.Itoa(version))
	case v > version:
		return fmt.Errorf("baseline version %d is newer than this chargeonce, which reads version %d; upgrade chargeonce", v, version)
	}
	return nil
}

func parseEntry(line string) (Entry, error) {
	if m := entrySyntax.FindStringSubmatch(line); m != nil {
		for _, severity := range []finding.Severity{finding.Warning, finding.Error} {
			if m[2] == severity.String() {
				return Entry{Rule: m[1], Fingerprint: finding.Fingerprint{Severity: severity, ID: m[3], Subject: m[4]}}, nil
			}
		}
	}
	return Entry{}, errors.New(`damaged entry: want "RULE error|warning FINGERPRINT SUBJECT"; repair it, or write the file again with -write-baseline`)
}
