// Package conformance checks the catalog against the libraries that it describes.
//
// It is a module of its own, so that users of chargeonce do not depend on them.
// To catalog another package, import it in libraries.go and run go mod tidy.
package conformance
