package report

import (
	"fmt"
	"io"
	"strings"
)

// GitHub prints workflow commands, which GitHub Actions shows as annotations.
func GitHub(w io.Writer, r *Report) error {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")

	var b strings.Builder
	r.writeChangeCommands(&b)
	for _, problem := range r.Problems {
		fmt.Fprintf(&b, "::error title=chargeonce is incomplete::%s\n", data.Replace(Printable(problem)))
	}
	for _, f := range r.Findings {
		// The log shows the message alone, so it starts with the place.
		lines := []string{Printable(r.place(f.Position) + ": " + f.Message)}
		for _, step := range f.Trace {
			lines = append(lines, "    "+Printable(r.place(step.Position)+": "+step.Note))
		}
		fmt.Fprintf(&b, "::%s file=%s,line=%d,col=%d,title=chargeonce (%s)::%s\n",
			f.Severity, Printable(property.Replace(r.fromRoot(f.File))), f.Line, characterColumn(f.Position),
			f.Rule, data.Replace(strings.Join(lines, "\n")))
	}
	fmt.Fprintln(&b, r.Summary())
	_, err := io.WriteString(w, b.String())
	return err
}
