package cli

import (
	"context"

	"github.com/chargeonce/chargeonce/analyzers/internal/check"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/load"
)

// The bounds on reading libraries. Past them, as for a library that cannot be read,
// the flows say that they pass through code that was not seen.
const (
	maxLibraryDepth = 4  // a library that hands the work to another, and so on
	maxLibraries    = 64 // packages, for one program
)

// link links a program, reads the libraries that linking wants to see into, and
// links again until it wants no more.
func link(ctx context.Context, cfg *config.Config, files *schema.Files, source *load.Program) (*check.Program, error) {
	tables := schema.New(files, source.Packages)
	room := maxLibraries
	for depth := 0; ; depth++ {
		program, err := unlessInterrupted(ctx, func() *check.Program {
			return check.Link(ctx, cfg, source.Packages, tables, true)
		})
		if err != nil || depth == maxLibraryDepth {
			return program, err
		}
		added, err := source.Read(ctx, program.Wanted, room)
		if err != nil || added == 0 {
			return program, err
		}
		room -= added
	}
}
