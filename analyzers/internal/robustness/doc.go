// Package robustness tests the whole pipeline on generated code. It has no code
// but its tests, which check that
//
//   - rewriting a program without changing its meaning leaves its findings alone;
//   - decorators, injection, buses and crowds of unrelated code leave them alone
//     too, or give an explicit unknown, and never silence;
//   - code of an extreme size or shape is still judged rightly;
//   - beyond each cap a verdict is kept, or becomes an explicit unknown.
//
// The generated programs come from fixed seeds. For a longer run with others:
//
//	go test ./analyzers/internal/robustness -run SameMeaning -seed 100 -seeds 250
//
// To time the extreme shapes:
//
//	go test ./analyzers/internal/robustness -run '^$' -bench . -benchtime 1x
package robustness
