// Package robustness tests the whole pipeline on generated code. It has no code
// but its tests, which check that
//
//   - rewriting a program without changing its meaning leaves its findings alone;
//   - code of an extreme size or shape is still judged rightly;
//   - a bound that is hit, or a fault while linking, is told as a problem.
//
// The generated programs come from a fixed seed. For a longer run with another:
//
//	go test ./analyzers/internal/robustness -run SameMeaning -programs 3000 -seed 7
//
// To time the extreme shapes:
//
//	go test ./analyzers/internal/robustness -run '^$' -bench . -benchtime 1x
package robustness
