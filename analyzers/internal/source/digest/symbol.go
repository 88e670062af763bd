package digest

import "strings"

// A Symbol names a declaration across packages, as "path:Name" or
// "path:Type.Member". A colon ends the path because a path may hold dots.
// Pointers and type arguments are no part of a name.
type Symbol string

// NewSymbol returns the symbol for a member of a type, or, if owner is empty,
// for a package-level declaration.
func NewSymbol(path, owner, name string) Symbol {
	if owner == "" {
		return Symbol(path + ":" + name)
	}
	return Symbol(path + ":" + owner + "." + name)
}

// Split is the inverse of NewSymbol.
func (s Symbol) Split() (path, owner, name string) {
	path, rest, _ := strings.Cut(string(s), ":")
	if dot := strings.LastIndexByte(rest, '.'); dot >= 0 {
		return path, rest[:dot], rest[dot+1:]
	}
	return path, "", rest
}

// Package returns the import path of the declaring package.
func (s Symbol) Package() string {
	path, _, _ := strings.Cut(string(s), ":")
	return path
}

// Name returns the last part of the symbol.
func (s Symbol) Name() string {
	_, _, name := s.Split()
	return name
}

// Owner returns the type that s is a member of, or "" if there is none.
func (s Symbol) Owner() Symbol {
	path, owner, _ := s.Split()
	if owner == "" {
		return ""
	}
	return s[:len(path)+1+len(owner)]
}

// Member returns the symbol of a field or method of the type s.
func (s Symbol) Member(name string) Symbol { return s + "." + Symbol(name) }
