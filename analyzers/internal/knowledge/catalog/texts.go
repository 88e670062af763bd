package catalog

import (
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// What the standard library does to texts, as far as the formula of a key needs it.

// JoinsList reports whether a function puts its second argument between the
// elements of its first.
func JoinsList(s digest.Symbol) bool { return s == "strings:Join" }

// ReadsBuffer reports whether a method returns all that was written to its receiver.
func ReadsBuffer(s digest.Symbol) bool {
	return s == "strings:Builder.String" || s == "bytes:Buffer.String"
}

// WritesText reports whether a function adds its last argument to a buffer or hash.
func WritesText(s digest.Symbol) bool { return strings.HasPrefix(s.Name(), "Write") }

// WritesRune reports whether what such a function adds is a character's number.
func WritesRune(s digest.Symbol) bool { return s.Name() == "WriteByte" || s.Name() == "WriteRune" }

// Encodes reports whether a function writes its argument in another alphabet, as hex and base64 do.
func Encodes(s digest.Symbol) bool { return strings.HasPrefix(s.Package(), "encoding/") }

// Recasing returns what a function does to the letters of its argument, or nil.
func Recasing(s digest.Symbol) func(string) string {
	switch s {
	case "strings:ToUpper":
		return strings.ToUpper
	case "strings:ToLower":
		return strings.ToLower
	}
	return nil
}

// Parses reports whether a function of that name only reads a value from its text.
func Parses(name string) bool {
	return startsWithWord(name, "Parse", "MustParse", "Atoi", "FromString")
}
