package robustness

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

var qualifier = regexp.MustCompile(`[^\w.]([a-z]\w*)\.[A-Z]`)

// libraries returns the packages that generated code may use, by name.
func libraries() map[string]string {
	known := map[string]string{"stripe": stripePath, "rand": "crypto/rand", "mathrand": "math/rand/v2"}
	known["fx"], known["dig"] = "go.uber.org/fx", "go.uber.org/dig"
	for std := range strings.FieldsSeq("context crypto/sha256 database/sql errors fmt io log net/http strconv strings sync time") {
		known[path.Base(std)] = std
	}
	for name := range strings.FieldsSeq("charge client paymentintent payout refund transfer webhook") {
		known[name] = stripePath + "/" + name
	}
	return known
}

// goFile returns a file with the declarations, and imports for those of the
// known packages that they mention.
func goFile(pkg, declarations string, known map[string]string) string {
	used := map[string]bool{}
	for _, match := range qualifier.FindAllStringSubmatch(declarations, -1) {
		used[match[1]] = true
	}
	var imports strings.Builder
	for _, name := range slices.Sorted(maps.Keys(used)) {
		switch imported, ok := known[name]; {
		case !ok:
		case path.Base(imported) == name:
			fmt.Fprintf(&imports, "%q\n", imported)
		default:
			fmt.Fprintf(&imports, "%s %q\n", name, imported)
		}
	}
	return fmt.Sprintf("package %s\n\nimport (\n%s)\n\n%s\n", pkg, &imports, declarations)
}

func onePackage(name, code string) tree {
	return tree{name + "/" + name + ".go": goFile(name, code, libraries())}
}

func lines(all ...string) string { return strings.Join(all, "\n") }
