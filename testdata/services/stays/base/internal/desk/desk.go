// Package desk serves the tills at the front desk.
package desk

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"example.test/stays/internal/billing"
	"example.test/stays/internal/desk/deskpb"
	"example.test/stays/internal/store"
)

type Server struct{ billing *billing.Service }

func NewServer(b *billing.Service) *Server { return &Server{billing: b} }

func (s *Server) PostExtra(ctx context.Context, req *deskpb.PostExtraRequest) (*deskpb.PostExtraResponse, error) {
	ticket := req.GetTicket()
	if ticket == "" {
		return nil, status.Error(codes.InvalidArgument, "ticket is required")
	}
	extra := store.Extra{BookingID: req.GetBookingId(), Ticket: ticket, Cents: req.GetCents()}
	if err := s.billing.ChargeExtra(ctx, extra); err != nil {
		return nil, status.Error(codes.Unavailable, err.Error())
	}
	return &deskpb.PostExtraResponse{}, nil
}
