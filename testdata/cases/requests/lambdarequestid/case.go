// A Lambda takes its key from the ID that API Gateway gives each request, so a resubmission has another.
// expect: error stablekey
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

func checkout(_ context.Context, req events.APIGatewayProxyRequest) (events.APIGatewayProxyResponse, error) {
	err := pay(req.PathParameters["customer"], req.RequestContext.RequestID) // want error stablekey
	return events.APIGatewayProxyResponse{StatusCode: http.StatusOK}, err
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
