//go:build tools

// Package tools keeps in go.mod what only some of the changes import.
package tools

import _ "github.com/google/uuid"
