// A Lambda behind a function URL takes its key from the client's header, and a stable key is enough in a
// request.
// expect: quiet
package main

import (
	"context"
	"net/http"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func main() { lambda.Start(checkout) }

func checkout(_ context.Context, req events.LambdaFunctionURLRequest) (events.LambdaFunctionURLResponse, error) {
	err := pay(req.QueryStringParameters["customer"], "checkout-"+req.Headers["idempotency-key"])
	return events.LambdaFunctionURLResponse{StatusCode: http.StatusOK}, err
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(request: stable key)
	return err
}
