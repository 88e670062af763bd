package usage

import (
	"context"

	"github.com/gin-gonic/gin"
	"github.com/gofrs/uuid/v5"
	nanoid "github.com/matoous/go-nanoid/v2"
	"github.com/segmentio/ksuid"
	"go.opentelemetry.io/otel/trace"
)

// want stablekey
func RandomUUID() error { return pay(uuid.Must(uuid.NewV4()).String()) }

func NamedUUID(id string) error { return pay(uuid.NewV5(uuid.NamespaceURL, id).String()) }

// want stablekey
func KSUID() error { return pay(ksuid.New().String()) }

// want stablekey
func NanoID() error { return pay(nanoid.Must()) }

// want stablekey
func SpanID(ctx context.Context) error {
	return pay(trace.SpanContextFromContext(ctx).SpanID().String())
}

// want stablekey
func RequestID(c *gin.Context) error { return pay(c.GetHeader("X-Request-ID")) }

func ClientKey(c *gin.Context) error { return pay(c.GetHeader("Idempotency-Key")) }
