// Package fix turns the repairs that findings point at into edits.
//
// It offers an edit only where the syntax of the one file shows that the edit
// keeps the meaning. Each check errs towards offering none.
//
// The analysis drivers call Suggest for an analysis.SuggestedFix. The command
// calls Prepare, and then Plan.Apply for -fix or Plan.Diff for -diff.
package fix

import "github.com/chargeonce/chargeonce/analyzers/internal/finding"

// An Edit is one whole fix. It replaces a run of lines, so two fixes either
// overlap or can be applied in any order.
type Edit struct {
	Start, End int // byte offsets in the file as it is on disk
	Text       string
	Message    string // says what the edit does, for a menu of fixes
}

// Suggest returns the edit for a finding's repair, if there is one and it is
// safe. text is the content of the file f.Repair.From.File. A file that was
// gofmt-clean stays so, and keeps its line endings and byte-order mark.
func Suggest(f finding.Finding, text []byte) (Edit, bool) {
	r := f.Repair
	if r == nil || r.From.File != r.To.File || r.From.File != f.Call().File {
		return Edit{}, false
	}
	src, ok := parse(text)
	if !ok {
		return Edit{}, false
	}
	from, ok := src.site(r.From)
	if !ok || hasGoto(from.decl) {
		return Edit{}, false // a jump could bypass the new place, or cross a declaration
	}
	// A function in between could change the request, or send it more than once.
	sent, _ := src.site(f.Call())
	if sent.decl != from.decl {
		return Edit{}, false
	}
	call, ok := callAt(sent)
	if !ok {
		return Edit{}, false
	}
	to, _ := src.site(r.To)

	var (
		splices []splice
		message string
	)
	switch {
	case r.Kind == finding.KeepKey:
		splices, message = src.keepKey(from, call), "Keep the idempotency key when Params is assigned"
	case r.Kind == finding.MoveKey:
		splices, message = src.moveKey(from, sent, call), "Set the idempotency key before the call"
	case r.Kind == finding.LiftKey && to.decl == from.decl:
		splices, message = src.liftKey(from, to, call), "Make the idempotency key once, before the retry"
	}
	if splices == nil {
		return Edit{}, false
	}
	edit, ok := src.edit(splices)
	edit.Message = message
	return edit, ok
}
