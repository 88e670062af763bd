package grpcchain

import (
	"context"

	"google.golang.org/grpc"
)

type DebitRequest struct {
	ID, Customer string
	Cents        int64
}

type DebitReply struct{}

// WalletServer and its registration have the shape that the gRPC code generator gives them.
type WalletServer interface {
	Debit(context.Context, *DebitRequest) (*DebitReply, error)
}

func RegisterWalletServer(s grpc.ServiceRegistrar, srv WalletServer) {
	s.RegisterService(&serviceDesc, srv) // want warning txclaim
}

var serviceDesc = grpc.ServiceDesc{
	ServiceName: "shop.v1.Wallet",
	HandlerType: (*WalletServer)(nil),
	Methods:     []grpc.MethodDesc{{MethodName: "Debit", Handler: handleDebit}},
}

func handleDebit(srv any, ctx context.Context, dec func(any) error, interceptor grpc.UnaryServerInterceptor) (any, error) {
	in := new(DebitRequest)
	if err := dec(in); err != nil {
		return nil, err
	}
	if interceptor == nil {
		return srv.(WalletServer).Debit(ctx, in)
	}
	info := &grpc.UnaryServerInfo{Server: srv, FullMethod: "/shop.v1.Wallet/Debit"}
	handler := func(ctx context.Context, req any) (any, error) {
		return srv.(WalletServer).Debit(ctx, req.(*DebitRequest))
	}
	return interceptor(ctx, in, info, handler)
}
