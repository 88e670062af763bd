package report

import (
	"encoding/xml"
	"io"
)

type checkstyleReport struct {
	XMLName xml.Name          `xml:"checkstyle"`
	Version string            `xml:"version,attr"`
	Files   []*checkstyleFile `xml:"file"`
}

type checkstyleFile struct {
	Name   string            `xml:"name,attr"`
	Errors []checkstyleError `xml:"error"`
}

type checkstyleError struct {
	Line     int    `xml:"line,attr"`
	Column   int    `xml:"column,attr"`
	Severity string `xml:"severity,attr"`
	Message  string `xml:"message,attr"`
	Source   string `xml:"source,attr"`
}

// Checkstyle prints the findings as Checkstyle's XML, with paths from the root.
// The format has no place for traces or for what a run skipped.
func Checkstyle(w io.Writer, r *Report) error {
	out := checkstyleReport{Version: "5.0"}
	files := map[string]*checkstyleFile{}
	columns := columns{}
	for _, f := range r.Findings {
		file := files[f.File]
		if file == nil {
			file = &checkstyleFile{Name: r.fromRoot(f.File)}
			files[f.File] = file
			out.Files = append(out.Files, file)
		}
		file.Errors = append(file.Errors, checkstyleError{
			Line:     f.Line,
			Column:   columns.of(f.Position),
			Severity: f.Severity.String(),
			Message:  Printable(Sentence(f, r.place)),
			Source:   "chargeonce." + f.Rule,
		})
	}
	text, err := xml.MarshalIndent(out, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	return err
}
