package baseline

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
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
	version = 2
	legend  = "# Known hazards: rule, severity, fingerprint, ways, trigger, subject. " +
		"Written by chargeonce -write-baseline."

	conflictMarker = "<<<<<<<"

	maxSize = 128 << 20 // some 500,000 entries
)

var (
	// RULE SEVERITY FINGERPRINT, and the rest.
	entrySyntax = regexp.MustCompile(`^([a-z][a-z0-9-]*)[ \t]+(error|warning)[ \t]+([0-9A-Za-z]+)(?:[ \t]+(.*))?$`)
	// Since version 2, the rest starts with WAYS "TRIGGER".
	flowSyntax = regexp.MustCompile(`^([1-9][0-9]*)[ \t]+("(?:[^"\\]|\\.)*")(?:[ \t]+(.*))?$`)
)

// String returns the entry as a line of the file, with no line break.
func (e Entry) String() string {
	// The subject is for people and is never compared, so it can be flattened.
	subject := strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return ' '
		}
		return r
	}, e.Subject)
	return strings.TrimSpace(fmt.Sprintf("%s %s %s %d %q %s", e.Rule, e.Severity, e.ID, e.Ways, e.Trigger, subject))
}

// Describe returns the entry for a message.
func (e Entry) Describe() string {
	text := fmt.Sprintf("%s %s %s %s", e.Rule, e.Severity, e.ID, e.Subject)
	if e.Trigger != "" {
		text += fmt.Sprintf(", on %d of the ways from %s", e.Ways, e.Trigger)
	}
	return text
}

// Write replaces the named file with the baseline, or on an error leaves it as
// it was. Call it only after a complete run: what a run skipped would drop out.
func (b Baseline) Write(name string) error {
	if err := CheckTarget(name); err != nil {
		return err
	}
	var text bytes.Buffer
	fmt.Fprintf(&text, "%s%d\n%s\n", header, version, legend)
	for _, e := range b.Entries {
		fmt.Fprintln(&text, e)
	}
	if text.Len() > maxSize {
		return tooLarge(name)
	}
	return atomicfile.Write(name, text.Bytes())
}

// CheckTarget returns an error if writing a baseline under a name would destroy
// something else. A baseline may be replaced even if it is damaged.
func CheckTarget(name string) error {
	if filepath.Base(name) == "..." {
		return fmt.Errorf("%s is a package pattern; -write-baseline takes the name of a file first", name)
	}
	info, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		text, err := readText(name)
		if err != nil || text == "" || hasHeader(text) {
			return err
		}
	}
	return fmt.Errorf("%s is not a baseline, so -write-baseline will not replace it; name another file", name)
}

// hasHeader reports whether text starts as a baseline does, perhaps in a merge conflict.
func hasHeader(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); !isBlank(line) && !strings.HasPrefix(line, conflictMarker) {
			return versionOf(line) > 0
		}
	}
	return false
}

// Read reads a file that Write wrote and that people may have edited. Its
// errors name the file, the line and the cure.
func Read(name string) (Baseline, error) {
	text, err := readText(name)
	if errors.Is(err, fs.ErrNotExist) {
		return Baseline{}, fmt.Errorf("%s: no such baseline; create it with -write-baseline", name)
	} else if err != nil {
		return Baseline{}, err
	}
	return parse(name, text)
}

func readText(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()

	text, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if len(text) > maxSize {
		return "", tooLarge(name)
	}
	return strings.TrimPrefix(string(text), "\ufeff"), err
}

func tooLarge(name string) error {
	return fmt.Errorf("%s: a baseline may not exceed %d MiB", name, maxSize>>20)
}

func isBlank(line string) bool { return line == "" || line[0] == '#' }

func parse(name, text string) (Baseline, error) {
	var b Baseline
	number := 0
	for line := range strings.Lines(text) {
		number++
		var err error
		switch line = strings.TrimSpace(line); {
		case isBlank(line):
		case strings.HasPrefix(line, conflictMarker):
			err = errors.New("unresolved merge conflict; resolve it, or write the file again with -write-baseline")
		case b.Version == 0:
			b.Version = versionOf(line)
			err = checkVersion(b.Version)
		default:
			e, ok := parseEntry(line, b.Version)
			if !ok {
				err = damaged(b.Version)
			}
			e.Line = number
			b.Entries = append(b.Entries, e)
		}
		if err != nil {
			return Baseline{}, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	if b.Version == 0 {
		return Baseline{}, fmt.Errorf("%s:1: %w", name, checkVersion(0))
	}
	return b, nil
}

// versionOf returns the version that a header line gives, or zero if it is none.
func versionOf(line string) int {
	digits, ok := strings.CutPrefix(line, header)
	if v, err := strconv.Atoi(digits); ok && err == nil && v > 0 {
		return v
	}
	return 0
}

func checkVersion(v int) error {
	switch {
	case v == 0:
		return fmt.Errorf("not a baseline, which is UTF-8 text that starts with %q; create one with -write-baseline",
			header+strconv.Itoa(version))
	case v > version:
		return fmt.Errorf("baseline version %d is newer than this chargeonce, which reads up to %d; upgrade chargeonce",
			v, version)
	}
	return nil
}

func parseEntry(line string, version int) (Entry, bool) {
	m := entrySyntax.FindStringSubmatch(line)
	if m == nil {
		return Entry{}, false
	}
	e := Entry{Rule: m[1], Severity: finding.Warning, ID: m[3], Ways: 1, Subject: m[4]}
	if m[2] == finding.Error.String() {
		e.Severity = finding.Error
	}
	if version == 1 {
		return e, true
	}
	if m = flowSyntax.FindStringSubmatch(e.Subject); m == nil {
		return Entry{}, false
	}
	ways, waysErr := strconv.Atoi(m[1])
	trigger, triggerErr := strconv.Unquote(m[2])
	e.Ways, e.Trigger, e.Subject = ways, trigger, m[3]
	return e, waysErr == nil && triggerErr == nil
}

func damaged(version int) error {
	form := `RULE error|warning FINGERPRINT WAYS "TRIGGER" SUBJECT`
	if version == 1 {
		form = "RULE error|warning FINGERPRINT SUBJECT"
	}
	return fmt.Errorf("damaged entry: want %s; repair it, or write the file again with -write-baseline", form)
}
