// Package revision finds the tree that a change started from.
//
// It copies the merge base out of git's objects into a temporary folder. The
// user's working tree, index and .git folder are only read.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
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
	Top string   // stands for the repository's top folder
	Env []string // to append to the go command's environment

	// Absent says that the base lacks the folder or its module, so that there is nothing to analyse.
	Absent bool

	snapshot *snapshot
}

// Path returns the counterpart of an absolute path of the working tree, such
// as the folder that the configuration's excluded paths are relative to.
func (f Folder) Path(name string) string {
	return f.snapshot.locate(resolve("", name))
}

// Sources returns the Go and SQL files that the base or the working tree has, as
// git spells them. Files that git ignores, and vendored ones, are not among them.
func (f Folder) Sources() []string { return f.snapshot.sources }

// An Analyzer analyses a folder with the settings of the run that it serves.
// If it cannot analyse everything, it returns an error that names what it skipped.
type Analyzer func(context.Context, Folder) error

// Analyze calls analyze with a copy of the base revision, which is gone when it
// returns, even after a cancellation.
//
// A base that cannot be analysed, in whole or in part, is no error, since the
// change may be the one that repairs it. Its findings are missing, and so
// count as new. The notes say this, and whatever else the user should know
// of the comparison: print them on standard error.
func (b *Base) Analyze(ctx context.Context, analyze Analyzer) (notes []string, err error) {
	temp, err := os.MkdirTemp("", "chargeonce-base-")
	if err != nil {
		return nil, err
	}
	defer func() {
		if ctx.Err() != nil {
			err = ctx.Err()
		}
		err = errors.Join(err, robustio.RemoveAll(temp))
	}()

	s, folder, err := b.checkOut(ctx, temp)
	if err != nil {
		return nil, fmt.Errorf("cannot copy the base revision %.12s: %w", b.Commit, err)
	}
	if folder.Absent {
		s.notef("this module or folder does not exist in the base revision %.12s, so every finding is new", b.Commit)
	}
	if incomplete := analyze(ctx, folder); incomplete != nil {
		s.notef("the base revision %.12s could not be analysed in full, "+
			"so the findings that this affects count as new: %s",
			b.Commit, s.shorten(incomplete.Error()))
	}
	return s.notes, nil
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
	if err := s.listSources(ctx); err != nil {
		return nil, Folder{}, err
	}
	workspace, err := s.connectModules(b.dir)
	if err != nil {
		return nil, Folder{}, err
	}
	folder := Folder{Dir: s.locate(b.dir), Top: s.top, Absent: !b.hasModule(s), snapshot: s}
	// Left to itself, the go command could find a workspace above the temporary folder.
	_, stray := findUpward(filepath.Dir(s.top), "go.work")
	if workspace == "" && (stray || os.Getenv("GOWORK") == "off") {
		workspace = "off"
	}
	if workspace != "" {
		folder.Env = []string{"GOWORK=" + workspace}
	}
	return s, folder, nil
}
