// The route counts documents in one MongoDB collection and writes to another, which is no prior check.
// expect: error missingkey
package othercollection

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

func Checkout(db *mongo.Database) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, id := r.Context(), r.FormValue("customer")
		bans, err := db.Collection("bans").CountDocuments(ctx, bson.M{"customer": id})
		if err != nil || bans > 0 {
			return
		}
		if _, err := db.Collection("visits").InsertOne(ctx, bson.M{"customer": id}); err != nil {
			return
		}
		if err := pay(id); err != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}) // want error missingkey
	return err
}
