package load

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"
)

// The go command lists nothing at all if it cannot read the go.mod of some module in
// the build, as when a repository has gone or is private. Such a module is replaced
// by an empty one, in an overlay, so that only the importers of its packages suffer.

// maxAbsent bounds the runs of go list, each of which tells of few such modules.
// Where more are absent the cause is a general one, such as no network.
const maxAbsent = 12

// An absence is a module that cannot be had.
type absence struct {
	path, version string
	cause         error
}

// culprit matches the end of a chain such as "a@v1 requires b@v2: reading …".
var culprit = regexp.MustCompile(`(?:: |; )([^\s@;]+)@(v[^\s:]+)(?: \(replaced by [^)]*\))?: `)

// listAround lists packages, leaving out the modules that stop the go command.
func (w *workspace) listAround(ctx context.Context, patterns []string) ([]*listed, error) {
	for {
		packages, err := w.list(ctx, listedFields, patterns, "-e", "-deps")
		if err == nil || ctx.Err() != nil {
			return packages, err
		}
		match := culprit.FindStringSubmatch(err.Error())
		if match == nil || w.absence(match[1], match[2]) != nil || len(w.absent) == maxAbsent {
			if len(w.absent) > 0 {
				err = w.absent[0].cause
			}
			return nil, err
		}
		w.absent = append(w.absent, absence{match[1], match[2], err})
	}
}

func (w *workspace) absence(path, version string) *absence {
	for i, a := range w.absent {
		if a.path == path && a.version == version {
			return &w.absent[i]
		}
	}
	return nil
}

// whyAbsent returns the error for a package of a module that was left out, or nil.
func (w *workspace) whyAbsent(importPath string) error {
	for _, a := range w.absent {
		if strings.HasPrefix(importPath+"/", a.path+"/") {
			return fmt.Errorf("missing dependency %s: %s", a.path, strings.TrimPrefix(a.cause.Error(), "go list: "))
		}
	}
	return nil
}

// writeOverlay writes into temp the empty modules, and a go.mod or go.work that uses
// them. It returns the file for the go command's -overlay flag.
func (w *workspace) writeOverlay(temp string) (string, error) {
	manifest := w.GOMOD
	if w.isWorkspace() {
		manifest = w.GOWORK
	}
	text, err := os.ReadFile(manifest)
	if err != nil {
		return "", err
	}
	var file interface {
		AddReplace(oldPath, oldVersion, newPath, newVersion string) error
	}
	var syntax *modfile.FileSyntax
	if w.isWorkspace() {
		work, err := modfile.ParseWork(manifest, text, nil)
		if err != nil {
			return "", err
		}
		file, syntax = work, work.Syntax
	} else {
		mod, err := modfile.Parse(manifest, text, nil)
		if err != nil {
			return "", err
		}
		file, syntax = mod, mod.Syntax
	}
	for i, a := range w.absent {
		dir := filepath.Join(temp, fmt.Sprint(i))
		if err := errors.Join(
			os.Mkdir(dir, 0o700),
			os.WriteFile(filepath.Join(dir, "go.mod"), fmt.Appendf(nil, "module %s\n", a.path), 0o600),
			file.AddReplace(a.path, a.version, dir, ""),
		); err != nil {
			return "", err
		}
	}
	edited, overlay := filepath.Join(temp, "manifest"), filepath.Join(temp, "overlay.json")
	data, err := json.Marshal(map[string]any{"Replace": map[string]string{manifest: edited}})
	return overlay, errors.Join(err,
		os.WriteFile(edited, modfile.Format(syntax), 0o600), os.WriteFile(overlay, data, 0o600))
}
