//go:build tools

// This file keeps in go.mod what only some of the changes import.
package main

import (
	_ "github.com/cenkalti/backoff/v4"
	_ "github.com/google/uuid"
	_ "golang.org/x/sync/errgroup"
)
