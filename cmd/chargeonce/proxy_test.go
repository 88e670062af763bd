package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

// publish puts the module in dir into a folder that GOPROXY can name.
func publish(proxy, dir, version string) (module.Version, error) {
	mod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return module.Version{}, err
	}
	m := module.Version{Path: modfile.ModulePath(mod), Version: version}
	versions := filepath.Join(proxy, m.Path, "@v")
	if err := os.MkdirAll(versions, 0o777); err != nil {
		return m, err
	}
	archive, err := os.Create(filepath.Join(versions, version+".zip"))
	if err != nil {
		return m, err
	}
	return m, errors.Join(
		zip.CreateFromDir(archive, m, dir),
		archive.Close(),
		os.WriteFile(filepath.Join(versions, version+".mod"), mod, 0o666),
		os.WriteFile(filepath.Join(versions, version+".info"), fmt.Appendf(nil, `{"Version": %q}`, version), 0o666),
		os.WriteFile(filepath.Join(versions, "list"), []byte(version+"\n"), 0o666),
	)
}

func fileURL(dir string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(dir), "/") }

// depend makes the module in a folder an ordinary dependency of the one in the working
// folder. The script gets a module cache of its own, so that the user's never holds it.
func depend(ts *testscript.TestScript, _ bool, args []string) {
	work := ts.Getenv("WORK")
	proxy := filepath.Join(work, ".proxy")
	if ts.Getenv("GOPROXY") == "off" {
		ts.Setenv("GOPROXY", fileURL(proxy)+","+fileURL(filepath.Join(ts.Getenv("GOMODCACHE"), "cache", "download")))
		ts.Setenv("GOMODCACHE", filepath.Join(work, ".modules"))
		ts.Setenv("GOSUMDB", "off")
	}
	m, err := publish(proxy, ts.MkAbs(args[0]), args[1])
	ts.Check(err)
	ts.Check(ts.Exec("go", "mod", "edit", "-require="+m.String()))
	ts.Check(ts.Exec("go", "mod", "download", m.Path))
}

// fork copies stripe-go's charges into a folder, under another module path.
func fork(ts *testscript.TestScript, _ bool, args []string) {
	const original = "github.com/stripe/stripe-go/v76"
	from := filepath.Join(ts.Getenv("GOMODCACHE"), original+"@v76.25.0")
	for _, pkg := range []string{".", "form", "charge"} {
		to := filepath.Join(ts.MkAbs(args[0]), pkg)
		ts.Check(os.MkdirAll(to, 0o777))
		files, _ := filepath.Glob(filepath.Join(from, pkg, "*.go"))
		for _, file := range files {
			text := strings.ReplaceAll(ts.ReadFile(file), original, args[1])
			ts.Check(os.WriteFile(filepath.Join(to, filepath.Base(file)), []byte(text), 0o666))
		}
	}
	ts.Check(os.WriteFile(filepath.Join(ts.MkAbs(args[0]), "go.mod"), []byte("module "+args[1]+"\ngo 1.22\n"), 0o666))
}
