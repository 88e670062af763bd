// Package sdk tells which code has to do with Stripe before it is analysed: which
// packages are stripe-go under another name, and which files pay without it.
package sdk

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
)

// Host is the address of Stripe's API, which most code that sends plain HTTP spells.
const Host = "api.stripe.com"

// Name is that of stripe-go's root package, which a fork keeps.
const Name = "stripe"

const modulePath = "github.com/stripe/stripe-go"

var paymentDirective = regexp.MustCompile(`chargeonce\s*:\s*payment`)

// PaysWithout reports whether a source file may make a payment though it does not
// import stripe-go. It errs towards true: a comment that names the host is enough.
func PaysWithout(text []byte) bool {
	text = bytes.ToLower(text)
	hostFromSetting := bytes.Contains(text, []byte(Name)) && catalog.HasPaymentPath(string(text))
	return bytes.Contains(text, []byte(Host)) || hostFromSetting || paymentDirective.Match(text)
}

// IsRoot reports whether a package called Name is the root of stripe-go or of a
// copy of it, given a test for the names that it declares. Every version has these,
// and a service's own package of that name has no reason to.
func IsRoot(declares func(name string) bool) bool {
	names := []string{"Params", "Backend", "BackendImplementation", "GetBackend", "NewIdempotencyKey"}
	return !slices.ContainsFunc(names, func(name string) bool { return !declares(name) })
}

// Forks holds the import paths of the root packages of forks of stripe-go.
type Forks []string

// Hold reports whether a package belongs to one of the forks.
func (f Forks) Hold(importPath string) bool {
	return slices.ContainsFunc(f, func(root string) bool {
		return importPath == root || strings.HasPrefix(importPath, root+"/")
	})
}

// Renamer returns a function that rewrites an import path, a symbol or a signature
// to speak of stripe-go in place of a fork, so that the catalog need know no fork.
func (f Forks) Renamer() func(string) string {
	if len(f) == 0 {
		return func(s string) string { return s }
	}
	var pairs []string
	for _, root := range f {
		for _, end := range []string{"/", ":", "."} {
			pairs = append(pairs, root+end, original(root)+end)
		}
	}
	replacer := strings.NewReplacer(pairs...)
	return func(s string) string {
		if slices.Contains(f, s) {
			return original(s)
		}
		if path.Ext(s) == ".go" { // a file's name may hold an import path
			return s
		}
		return replacer.Replace(s)
	}
}

// original returns the path of the stripe-go that has a fork's major version.
func original(fork string) string {
	if _, major, _ := module.SplitPathVersion(fork); strings.HasPrefix(major, "/") {
		return modulePath + major
	}
	return modulePath
}
