package query

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

func TestLocate(t *testing.T) {
	root := t.TempDir()
	err := os.CopyFS(root, fstest.MapFS{
		"a/queries/pay.sql": {Data: []byte("-- name: ClaimAll :exec\nSELECT 1;\n-- name: Claim :execrows\nSELECT 1;\n")},
		"b/queries/pay.sql": {Data: []byte("\ufeff/* name: Claim :execrows */\r\nSELECT 1;\r\n")},
		"vendor/x/pay.sql":  {Data: []byte("-- name: Borrowed :exec\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		code, query, want string
		line              int
	}{
		{"a/db/pay.sql.go", "Claim", "a/queries/pay.sql", 3},
		{"b/db/pay.sql.go", "Claim", "b/queries/pay.sql", 1},
		{"a/db/pay.sql.go", "Borrowed", "a/db/pay.sql.go", 9},
		{"a/db/pay.go", "Claim", "a/db/pay.go", 9},
	} {
		g := payment.Guard{Query: test.query}
		g.Position = finding.Position{File: filepath.Join(root, test.code), Line: 9}
		flow := &payment.Flow{Defences: []payment.Defence{{Guard: g}}, Misses: []payment.NearMiss{{Guard: g}}}
		Locate(root, []*payment.Flow{flow})
		for _, got := range []finding.Position{flow.Defences[0].Place(), flow.Misses[0].Place()} {
			if got.File != filepath.Join(root, test.want) || got.Line != test.line {
				t.Errorf("%s of %s is at %v, want %s:%d", test.query, test.code, got, test.want, test.line)
			}
		}
	}
}
