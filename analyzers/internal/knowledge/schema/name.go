package schema

import (
	"strings"
	"unicode"
)

// ColumnName names a field's column as gorm does by default: OrderID is
// order_id, HTTPStatus is http_status, and ItemIDs is item_ids.
func ColumnName(field string) string {
	runes := []rune(initialisms.Replace(field))
	var b strings.Builder
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && runes[i-1] != '_' {
			startsWord := i+1 < len(runes) && unicode.IsLower(runes[i+1])
			if !unicode.IsUpper(runes[i-1]) || startsWord {
				b.WriteByte('_')
			}
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}

// initialisms respells as words the abbreviations that gorm knows, so that two in a row come apart.
var initialisms = func() *strings.Replacer {
	var pairs []string
	for word := range strings.FieldsSeq(`API ASCII CPU CSS DNS EOF GUID HTML HTTP HTTPS ID IP JSON LHS QPS RAM RHS
		RPC SLA SMTP SSH TLS TTL UID UI UUID URI URL UTF8 VM XML XSRF XSS`) {
		pairs = append(pairs, word, word[:1]+strings.ToLower(word[1:]))
	}
	return strings.NewReplacer(pairs...)
}()
