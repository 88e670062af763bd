package sourcetest

import (
	"bytes"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
)

// libraries imports packages from the compiler's export data. An import adds to
// the packages that were imported before, so the lock covers all use of them.
type libraries struct {
	sync.Mutex
	types.Importer
	exports map[string]string // from a package's path to its file in the build cache
}

// sharedLibraries serves all the tests of a process, so that each package is read once.
var sharedLibraries = sync.OnceValue(func() *libraries {
	l := &libraries{exports: map[string]string{}}
	// Positions in libraries lie far beyond those of any text, where they lead nowhere.
	fset := token.NewFileSet()
	fset.AddFile("", 1<<28, 0)
	l.Importer = importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(l.exports[path])
	})
	return l
})

// locate has the go command compile those of the packages that are new here.
func (l *libraries) locate(paths []string) error {
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == "unsafe" || l.exports[path] != "" })
	if len(paths) == 0 {
		return nil
	}
	slices.Sort(paths)
	args := []string{"list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "--"}
	cmd := exec.Command("go", append(args, slices.Compact(paths)...)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		l.exports[path] = file
	}
	return nil
}
