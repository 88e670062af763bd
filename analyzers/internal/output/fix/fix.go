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

// Suggest returns the edit for a repair, if there is one and it is safe. text
// is the content of the file r.From.File. A file that was gofmt-clean stays
// so, and keeps its line endings and byte-order mark.
func Suggest(r finding.Repair, text []byte) (Edit, bool) {
	if r.From.File != r.To.File && r.Kind != finding.KeepKey {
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
	to, _ := src.site(r.To)

	var (
		splices []splice
		message string
	)
	switch {
	case r.Kind == finding.KeepKey:
		splices, message = src.keepKey(from), "Keep the idempotency key when Params is assigned"
	case to.decl != from.decl:
	case r.Kind == finding.MoveKey:
		splices, message = src.moveKey(from, to), "Set the idempotency key before the call"
	case r.Kind == finding.LiftKey:
		splices, message = src.liftKey(from, to), "Make the idempotency key once, before the retry"
	}
	if splices == nil {
		return Edit{}, false
	}
	edit, ok := src.edit(splices)
	edit.Message = message
	return edit, ok
}
