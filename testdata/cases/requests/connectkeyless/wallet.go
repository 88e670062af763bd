package connectkeyless

import (
	"context"
	"net/http"

	"connectrpc.com/connect"
)

type DebitRequest struct{ Customer string }

type DebitResponse struct{}

// WalletHandler and its constructor have the shape that Connect's code generator gives them.
type WalletHandler interface {
	Debit(context.Context, *connect.Request[DebitRequest]) (*connect.Response[DebitResponse], error)
}

const WalletDebitProcedure = "/shop.v1.Wallet/Debit"

func NewWalletHandler(svc WalletHandler, opts ...connect.HandlerOption) (string, http.Handler) {
	debit := connect.NewUnaryHandler(WalletDebitProcedure, svc.Debit, connect.WithHandlerOptions(opts...))
	return "/shop.v1.Wallet/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case WalletDebitProcedure:
			debit.ServeHTTP(w, r)
		default:
			http.NotFound(w, r)
		}
	})
}
