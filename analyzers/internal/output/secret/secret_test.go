package secret

import (
	"strings"
	"testing"
)

func TestMask(t *testing.T) {
	// BODY is put in here, so that no scanner takes this file for a leak.
	body := strings.Repeat("Fake1", 5)
	for text, want := range map[string]string{
		`stripe.Key = "sk_live_BODY"`:              `stripe.Key = "sk_live_…"`,
		`"rk_test_BODY", "whsec_BODY+/BODY=="`:     `"rk_test_…", "whsec_…"`,
		`cannot use "sk_live_Fa... (untyped`:       `cannot use "sk_live_…... (untyped`,
		"\"sk_live_\" + \"BODY\" + `BODY`":         "\"sk_live_…`",
		`Bearer%20sk_org_BODY`:                     `Bearer%20sk_org_…`,
		`KEY_sk_live_hush`:                         `KEY_sk_live_…`,
		`strings.HasPrefix(key, "sk_live_")`:       "",
		`"sk_test_" + os.Getenv("SUFFIX")`:         "",
		`task_live_count, pk_live_BODY`:            "",
		`work_test_data/a.go, rk_test_data.go:3:1`: "",
	} {
		text = strings.ReplaceAll(text, "BODY", body)
		if In(text) != (want != "") {
			t.Errorf("In(%q) = %v", text, In(text))
		}
		if got := Mask(text); want != "" && (got != want || Mask(got) != got) {
			t.Errorf("Mask(%q) = %q, want %q", text, got, want)
		}
	}
}
