package api

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/webhook"

	"example.test/rides/internal/billing"
	"example.test/rides/internal/config"
)

type Handlers struct {
	secret  string
	fares   *billing.Fares
	drivers *billing.Drivers
}

func NewHandlers(cfg config.Config, fares *billing.Fares, drivers *billing.Drivers) *Handlers {
	return &Handlers{secret: cfg.WebhookSecret, fares: fares, drivers: drivers}
}

func (h *Handlers) payRide(c *gin.Context) {
	reply(c, h.fares.PayRide(c.Request.Context(), c.Param("id")))
}

func (h *Handlers) buyPass(c *gin.Context) {
	reply(c, h.fares.BuyDayPass(c.Request.Context(), c.GetString("rider"), c.GetHeader("Idempotency-Key")))
}

func (h *Handlers) stripeEvent(c *gin.Context) {
	body, err := c.GetRawData()
	if err != nil {
		c.Status(http.StatusBadRequest)
		return
	}
	event, err := webhook.ConstructEvent(body, c.GetHeader("Stripe-Signature"), h.secret)
	if err != nil {
		c.Status(http.StatusBadRequest)
		return
	}
	switch event.Type {
	case "charge.dispute.created":
		var dispute stripe.Dispute
		if err = json.Unmarshal(event.Data.Raw, &dispute); err == nil {
			err = h.drivers.ClawBack(c.Request.Context(), dispute.ID, dispute.Metadata["ride"])
		}
	}
	reply(c, err)
}

func reply(c *gin.Context, err error) {
	switch {
	case err == nil:
		c.Status(http.StatusNoContent)
	case errors.Is(err, billing.ErrDeclined):
		c.Status(http.StatusPaymentRequired)
	case errors.Is(err, billing.ErrAlreadyPaid):
		c.Status(http.StatusConflict)
	default:
		_ = c.AbortWithError(http.StatusInternalServerError, err)
	}
}
