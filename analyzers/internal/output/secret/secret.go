// Package secret keeps Stripe's credentials out of what is printed.
//
// It knows them by their prefixes, wherever they stand: in a source line, a
// compiler's message or a key's formula. Other credentials have no such mark.
package secret

import (
	"regexp"
	"strings"
)

// A secret key, restricted key or webhook secret is a prefix and a body. The
// body may run on through a sum of literals, as in "sk_live_" + "abc".
const (
	prefix = `((?:sk|rk)_(?:live|test|org)_|whsec_)`
	quote  = `\\?["\x60]` // a backquote too, and as JSON escapes it
	joint  = `(?:` + quote + ` *\+ *` + quote + `)?`
)

var pattern = regexp.MustCompile(`([[:alnum:]]?)` + prefix + `((?:` + joint + `[\w+/=]+)+)(\.go\b|\.sql\b)?`)

// minBody is shorter than the body of any real credential.
const minBody = 16

// Mask returns text with the body of each credential left out.
func Mask(text string) string {
	if !strings.Contains(text, "k_") && !strings.Contains(text, "whsec_") {
		return text
	}
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		parts := pattern.FindStringSubmatch(match)
		before, prefix, body, extension := parts[1], parts[2], parts[3], parts[4]
		// Spare names such as task_live_count and rk_test_data.go, but not a key after %20 or \n.
		first, _, _ := strings.Cut(body, "_")
		if (before != "" || extension != "") && len(first) < minBody {
			return match
		}
		return before + prefix + "…" + extension
	})
}

// In reports whether text holds a credential.
func In(text string) bool { return Mask(text) != text }
