// Package web serves guests and Stripe.
package web

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"

	"github.com/labstack/echo/v4"
	"github.com/samber/do/v2"
	"github.com/stripe/stripe-go/v83"
	"github.com/stripe/stripe-go/v83/webhook"

	"example.test/stays/internal/billing"
	"example.test/stays/internal/store"
)

type Server struct {
	billing *billing.Service
	store   *store.Store
}

func New(i do.Injector) (*Server, error) {
	return &Server{billing: do.MustInvoke[*billing.Service](i), store: do.MustInvoke[*store.Store](i)}, nil
}

func (s *Server) Routes() *echo.Echo {
	e := echo.New()
	e.POST("/hooks/stripe", s.stripeEvent)

	v1 := e.Group("/v1")
	v1.POST("/bookings/:id/deposit", s.deposit)
	v1.POST("/gift-cards", s.giftCard, requireToken)
	return e
}

func requireToken(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		token := c.Request().Header.Get("Idempotency-Key")
		if token == "" {
			return echo.NewHTTPError(http.StatusBadRequest, "Idempotency-Key is required")
		}
		c.Set("token", token)
		return next(c)
	}
}

func (s *Server) deposit(c echo.Context) error {
	err := s.billing.TakeDeposit(c.Request().Context(), c.Param("id"))
	if errors.Is(err, billing.ErrTaken) {
		return c.NoContent(http.StatusConflict)
	}
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

func (s *Server) giftCard(c echo.Context) error {
	var in struct {
		Customer string `json:"customer"`
		Card     string `json:"card"`
		Cents    int64  `json:"cents"`
	}
	if err := c.Bind(&in); err != nil {
		return err
	}
	token := c.Get("token").(string)
	if err := s.billing.SellGiftCard(c.Request().Context(), in.Customer, in.Card, token, in.Cents); err != nil {
		return err
	}
	return c.NoContent(http.StatusCreated)
}

func (s *Server) stripeEvent(c echo.Context) error {
	ctx := c.Request().Context()
	body, err := io.ReadAll(c.Request().Body)
	if err != nil {
		return err
	}
	event, err := webhook.ConstructEvent(body, c.Request().Header.Get("Stripe-Signature"), os.Getenv("STRIPE_HOOK"))
	if err != nil {
		return echo.ErrBadRequest
	}
	first, err := s.store.FirstEvent(ctx, event.ID)
	if err != nil {
		return err
	}
	if !first {
		return c.NoContent(http.StatusOK)
	}
	switch event.Type {
	case stripe.EventTypeChargeDisputeCreated, stripe.EventTypeChargeDisputeFundsWithdrawn:
		var d stripe.Dispute
		if err := json.Unmarshal(event.Data.Raw, &d); err != nil {
			return err
		}
		if err := s.billing.ClawBack(ctx, d.ID, d.Metadata["booking"], d.Amount); err != nil {
			return err
		}
	}
	return c.NoContent(http.StatusOK)
}
