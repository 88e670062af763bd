package schema

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFile is the size, in bytes, past which a file is taken for data and not read.
const maxFile = 8 << 20

// Files holds the text of the files that may declare tables.
type Files struct {
	all     []file   // sorted by name
	modules []string // the folders with a go.mod
}

type file struct {
	name   string
	data   []byte
	named  bool // by the configuration
	unread bool // it is too large, or could not be opened
}

// Root returns the folder under which the schema of the code in dir is looked
// for: the top of its repository, or else that of its workspace or module. A
// module in a testdata or vendor folder stands alone.
func Root(dir string) string {
	dir, _ = filepath.Abs(dir)
	home, _ := os.UserHomeDir() // a repository there keeps settings, not a service
	root := ""
	for at := dir; at != home && at != filepath.Dir(at) && !isSkipped(filepath.Base(at)); at = filepath.Dir(at) {
		switch {
		case exists(filepath.Join(at, ".git")):
			return at
		case exists(filepath.Join(at, "go.work")), root == "" && exists(filepath.Join(at, "go.mod")):
			root = at
		}
	}
	if root == "" {
		return moduleOf(dir)
	}
	return root
}

func moduleOf(dir string) string {
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		if exists(filepath.Join(at, "go.mod")) {
			return at
		}
	}
	return dir
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

func isSkipped(folder string) bool {
	downloaded := strings.Contains(folder, "@v") // a module cache that CI keeps in the checkout
	return downloaded || folder == "testdata" || folder == "vendor" || folder == "node_modules"
}

// Find reads the migrations and schema files under root, and the files and
// folders that are named besides. What cannot be read is no error: the tables
// that it may declare are unknown or Partial.
func Find(root string, named ...string) *Files {
	f := new(Files)
	for _, name := range named {
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			f.walk(name, true)
		} else {
			f.read(name, true)
		}
	}
	f.walk(root, false)
	slices.SortStableFunc(f.all, func(a, b file) int { return strings.Compare(a.name, b.name) })
	f.all = slices.CompactFunc(f.all, func(a, b file) bool { return a.name == b.name })
	return f
}

func (f *Files) walk(root string, named bool) {
	_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fs.SkipDir
		}
		switch base := entry.Name(); {
		case entry.IsDir():
			if path != "." && (isSkipped(base) || strings.HasPrefix(base, ".")) {
				return fs.SkipDir
			}
		case base == "go.mod":
			f.modules = append(f.modules, filepath.Join(root, filepath.Dir(path)))
		case formatOf(path) != noFormat:
			if name := filepath.Join(root, path); !undoes(name) {
				f.read(name, named)
			}
		}
		return nil
	})
}

// A format is a way of declaring tables in a file.
type format int

const (
	noFormat format = iota
	sqlFormat
	hclFormat
	entFormat
)

func formatOf(name string) format {
	base := strings.ToLower(filepath.Base(name))
	switch extension := filepath.Ext(base); {
	case strings.HasPrefix(base, "."), strings.HasSuffix(base, "_test.sql"):
	case extension == ".sql", extension == ".ddl", extension == ".psql", extension == ".pgsql", extension == ".mysql":
		return sqlFormat
	case extension == ".hcl":
		return hclFormat
	case base == "schema.go" && filepath.Base(filepath.Dir(name)) == "migrate":
		return entFormat
	}
	return noFormat
}

var (
	downFile  = regexp.MustCompile(`(?i)(^|[./])(down|undo|rollback|revert)(\.\w+)+$|^(down|undo|rollbacks?|revert)/|/u\d[\d._]*__`)
	downAffix = regexp.MustCompile(`(?i)[-_](down|undo|rollback|revert)(\.\w+)$`)
)

// undoes reports whether a file is a down migration.
func undoes(name string) bool {
	if downFile.MatchString(filepath.Base(filepath.Dir(name)) + "/" + filepath.Base(name)) {
		return true
	}
	// 7_scale_down.sql is one only if another file has its version.
	if !downAffix.MatchString(name) {
		return false
	}
	siblings, _ := os.ReadDir(filepath.Dir(name))
	return slices.ContainsFunc(siblings, func(other fs.DirEntry) bool {
		return other.Name() != filepath.Base(name) && leadingDigits(other.Name()) == leadingDigits(filepath.Base(name))
	})
}

func (f *Files) read(name string, named bool) {
	next := file{name: name, named: named, unread: true}
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() && info.Size() <= maxFile {
		next.data, err = os.ReadFile(name)
		next.unread = err != nil
	}
	// Queries and Terraform's HCL are left out, so that editing them empties no cache.
	if next.data = decode(next.data); next.unread || mayDeclare.Match(next.data) {
		f.all = append(f.all, next)
	}
}

var mayDeclare = regexp.MustCompile(`(?i)\b(create|alter|drop|rename|column)[\s{/*]|\x00`)

// decode returns UTF-8, or UTF-16 with a byte-order mark, as plain UTF-8.
func decode(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // it replaces what is invalid
	return text
}

// Stamp returns a short hash of all that the files say, for the keys of caches.
func (f *Files) Stamp() string {
	h := sha256.New()
	fmt.Fprintf(h, "%q", f.modules)
	for _, file := range f.all {
		fmt.Fprintf(h, "%q %t %t %d:%s", file.name, file.named, file.unread, len(file.data), file.data)
	}
	return hex.EncodeToString(h.Sum(nil)[:12])
}
