package schema_test

import (
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
)

func TestColumnName(t *testing.T) {
	for field, want := range map[string]string{
		"": "", "ID": "id", "OrderID": "order_id", "HTTPStatus": "http_status", "ItemIDs": "item_ids", "UUID": "uuid",
		"APIURL": "api_url", "SHA256Hash": "sha256_hash", "Line1": "line1", "Order_ID": "order_id", "VATRate": "vat_rate",
		"StripePI": "stripe_pi", "UpdatedAt": "updated_at",
	} {
		if got := schema.ColumnName(field); got != want {
			t.Errorf("ColumnName(%q) = %q, want %q", field, got, want)
		}
	}
}
