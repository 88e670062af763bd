package scope_test

import "testing"

const lists = `
type queue struct{ due []string }
type node struct {
	customer string
	next     *node
	paid     bool
}
`

func TestWhereALoopKeepsItsPlace(t *testing.T) {
	check(t, lists, []row{
		{"at the top of a stack", "retry", `func Run(all []string) {
			for len(all) > 0 { if pay(all[len(all)-1]) == nil { all = all[:len(all)-1] } }
		}`},
		{"in a field that a failure leaves", "retry", `func (q *queue) Run() {
			for len(q.due) > 0 { if pay(q.due[0]) != nil { time.Sleep(time.Second); continue }; q.due = q.due[1:] }
		}`},
		{"in a field that a failure adds to", "retry", `func (q *queue) Run() {
			for len(q.due) > 0 { c := q.due[0]; q.due = q.due[1:]; if pay(c) != nil { q.due = append(q.due, c) } }
		}`},
		{"in a field that always moves on", "none", `func (q *queue) Run() {
			for len(q.due) > 0 { c := q.due[0]; q.due = q.due[1:]; if pay(c) != nil { log.Print(c) } }
		}`},
		{"at a node that a failure holds", "retry", `func Run(n *node) {
			for n != nil { if pay(n.customer) == nil { n = n.next } }
		}`},
		{"at a node, until a failure", "none", `func Run(n *node) {
			for ; n != nil; n = n.next { if pay(n.customer) != nil { return } }
		}`},
		{"in two lists, of which one moves on", "none", `func Run(all, numbers []string) {
			paid := 0
			for _, c := range all { if pay(c+numbers[paid]) == nil { paid++ } }
		}`},
		{"in chunks", "none", `func Run(all []string) {
			for i := 0; i < len(all); i += 10 { for _, c := range all[i:i+10] { if pay(c) != nil { return } } }
		}`},
		{"in the rows of a query", "none", `func Run(db *sql.DB) {
			rows, _ := db.Query("SELECT customer FROM due")
			for rows.Next() { var c string; rows.Scan(&c); if pay(c) == nil { break } }
		}`},
		{"in pages", "none", `func page(after string) ([]string, string) { return strings.Fields(after), os.Getenv(after) }
		func Run(after string) {
			for after != "" { all, next := page(after); for _, c := range all { pay(c) }; after = next }
		}`},
	})
}

func TestLoopsThatOnlySuccessMovesOn(t *testing.T) {
	check(t, lists, []row{
		{"parts of a debt", "retry", `func Run(c string, left int) {
			for left > 0 { if pay(c) == nil { left -= 100 } }
		}`},
		{"parts of a debt, until a failure", "none", `func Run(c string, left int) {
			for left > 0 { if pay(c) != nil { return }; left -= 100 }
		}`},
		{"a quota over a list", "none", `func Run(all []string, n int) {
			for _, c := range all { if pay(c) == nil { n-- }; if n == 0 { break } }
		}`},
		{"a quota over what is fetched", "none", `func next() string { return os.Getenv("NEXT") }
			func Run(n int) { for n > 0 { if pay(next()) == nil { n-- } } }`},
		{"an atomic flag", "retry", `func Run(c string) {
			var done atomic.Bool
			for !done.Load() { if pay(c) == nil { done.Store(true) } }
		}`},
		{"a captured flag", "retry", `func Run(c string) {
			done := false
			for try := func() { done = pay(c) == nil }; !done; { try() }
		}`},
		{"a state machine that goes back", "retry", `func Run(c string) {
			for state := "charge"; state != "done"; {
				if state != "charge" { state = "charge" } else if pay(c) != nil { state = "wait" } else { state = "done" }
			}
		}`},
		{"a state machine that goes on", "none", `func Run(c string) {
			for state := "charge"; state != "done"; {
				if state != "charge" { state = "done" } else if pay(c) != nil { state = "fail" } else { state = "ship" }
			}
		}`},
		{"rounds over what failed", "retry", `func Run(all []string) {
			for range 3 {
				var failed []string
				for _, c := range all { if pay(c) != nil { failed = append(failed, c) } }
				all = failed
			}
		}`},
		{"rounds that a map marks", "retry", `func Run(all []string) {
			paid := map[string]bool{}
			for range 3 { for _, c := range all { if !paid[c] && pay(c) == nil { paid[c] = true } } }
		}`},
		{"rounds that each item marks", "retry", `func Run(all []*node) {
			for range 3 { for _, n := range all { if !n.paid { n.paid = pay(n.customer) == nil } } }
		}`},
		{"chunks with a map that drops duplicates", "none", `func Run(all []string) {
			paid := map[string]bool{}
			for i := 0; i < len(all); i += 10 {
				for _, c := range all[i:i+10] { if !paid[c] && pay(c) == nil { paid[c] = true } }
			}
		}`},
		{"groups with a map that drops duplicates", "none", `func Run(groups [][]string) {
			paid := map[string]bool{}
			for _, all := range groups { for _, c := range all { if !paid[c] && pay(c) == nil { paid[c] = true } } }
		}`},
	})
}
