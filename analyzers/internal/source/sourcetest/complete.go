package sourcetest

import (
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// commonPackages returns the paths of the packages that a file need not import, by name.
func commonPackages() map[string]string {
	const (
		stripe    = "github.com/stripe/stripe-go/v76"
		resources = `charge checkout/session client customer invoice invoiceitem paymentintent payout quote refund
			setupintent subscription subscriptionitem subscriptionschedule topup transfer transferreversal
			usagerecord webhook`
		standard = `bufio bytes cmp context crypto/rand crypto/sha256 database/sql encoding/hex encoding/json errors
			fmt io iter log log/slog maps net/http net/url os reflect slices sort strconv strings sync sync/atomic time`
	)
	known := map[string]string{"stripe": stripe, "mathrand": "math/rand/v2"}
	for name := range strings.FieldsSeq(resources) {
		known[path.Base(name)] = stripe + "/" + name
	}
	for name := range strings.FieldsSeq(standard) {
		known[path.Base(name)] = name
	}
	return known
}

var (
	// qualifier also matches in comments, strings and uses of a variable. An import too many does no harm.
	qualifier = regexp.MustCompile(`(?:^|[^\w.]|\.\.\.)([a-z]\w*)\.[A-Z]`)
	mainFunc  = regexp.MustCompile(`(?m)^\s*func main\(\)`)
)

// complete returns text with a package clause and imports at the start of its
// first line, unless it has a package clause already.
func complete(text []byte, pkg string, known map[string]string) []byte {
	if _, err := parser.ParseFile(token.NewFileSet(), "", text, parser.PackageClauseOnly); err == nil {
		return text
	}
	imports := map[string]string{}
	for _, match := range qualifier.FindAllSubmatch(text, -1) {
		if name := string(match[1]); known[name] != "" && known[name] != pkg {
			imports[name] = known[name]
		}
	}
	name := path.Base(pkg)
	if mainFunc.Match(text) {
		name = "main"
	}
	head := fmt.Appendf(nil, "package %s; ", name)
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		head = fmt.Appendf(head, "import %s %q; ", name, imports[name])
	}
	return append(head, text...)
}
