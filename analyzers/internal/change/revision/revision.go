// Package revision finds the findings that a change started from.
//
// It copies the merge base out of git's objects into a temporary folder. The
// user's working tree, index and .git folder are only read.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A Base is the commit that a change started from.
type Base struct {
	Commit string // the full hash

	repo repository
	dir  string // the folder that the command works in, free of symbolic links
}

// Find returns the merge base of rev and HEAD in the repository that holds
// dir. It is quick, so call it before any analysis. Its errors give the cure.
func Find(ctx context.Context, dir, rev string) (*Base, error) {
	dir, err := realPath(dir)
	if err != nil {
		return nil, err
	}
	repo, err := openRepository(ctx, dir)
	if err != nil {
		return nil, err
	}
	commit, err := repo.mergeBase(ctx, rev)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, err
	}
	return &Base{Commit: commit, repo: repo, dir: dir}, nil
}

// A Folder is where the base revision can be analysed.
type Folder struct {
	Dir string   // stands for the folder given to Find
	Env []string // to append to the go command's environment

	snapshot *snapshot
}

// Path returns the counterpart of an absolute path of the working tree, such
// as the folder that the configuration's excluded paths are relative to.
func (f Folder) Path(name string) string {
	return f.snapshot.locate(resolve("", name))
}

// An Analyzer analyses a folder with the settings of the run that it serves.
// If it cannot analyse everything, it returns the findings of the rest
// together with an error that names what it skipped.
type Analyzer func(context.Context, Folder) ([]finding.Finding, error)

// Analyze returns the findings of the base revision, for baseline.Of. Their
// positions are in a folder that is gone by then, even after a cancellation.
//
// A base that cannot be analysed, in whole or in part, is no error, since the
// change may be the one that repairs it. Its findings are missing, and so
// count as new. The notes say this, and whatever else the user should know
// of the comparison: print them on standard error.
func (b *Base) Analyze(ctx context.Context, analyze Analyzer) (findings []finding.Finding, notes []string, err error) {
	temp, err := os.MkdirTemp("", "chargeonce-base-")
	if err != nil {
		return nil, nil, err
	}
	defer func() {
		if ctx.Err() != nil {
			err = ctx.Err()
		}
		err = errors.Join(err, robustio.RemoveAll(temp))
	}()

	s, folder, err := b.checkOut(ctx, temp)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot copy the base revision %.12s: %w", b.Commit, err)
	}
	if !b.hasModule(s) {
		s.notef("this module or folder does not exist in the base revision %.12s, so every finding is new", b.Commit)
		return nil, s.notes, nil
	}
	findings, incomplete := analyze(ctx, folder)
	if incomplete != nil {
		s.notef("the base revision %.12s could not be analysed in full, so the findings that this affects count as new: %s",
			b.Commit, s.shorten(incomplete.Error()))
	}
	return findings, s.notes, nil
}

// hasModule reports whether the base has the working folder, and the module
// that it belongs to today. A workspace's folder may belong to none.
func (b *Base) hasModule(s *snapshot) bool {
	dir := s.locate(b.dir)
	_, had := s.findUpward(dir, "go.mod")
	_, has := findUpward(b.dir, "go.mod")
	return exists(dir) && (had || !has)
}

// checkOut builds under temp all that the go command needs to load the base.
func (b *Base) checkOut(ctx context.Context, temp string) (*snapshot, Folder, error) {
	s, err := newSnapshot(b.repo, temp)
	if err != nil {
		return nil, Folder{}, err
	}
	defer s.files.Close()

	if err := s.writeTree(ctx, b.repo, b.Commit); err != nil {
		return nil, Folder{}, err
	}
	if err := s.borrowIgnored(ctx); err != nil {
		return nil, Folder{}, err
	}
	workspace, err := s.connectModules(b.dir)
	if err != nil {
		return nil, Folder{}, err
	}
	return s, Folder{Dir: s.locate(b.dir), Env: []string{"GOWORK=" + workspace}, snapshot: s}, nil
}
