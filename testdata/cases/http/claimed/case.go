// A claim and a stable key guard a plain request as they do a call of stripe-go.
// expect: quiet
package claimed

import (
	"context"
	"net/http"
	"strings"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
)

type Handler struct{ Redis *redis.Client }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	if won, err := h.Redis.SetNX(ctx, "paid/"+id, 1, 0).Result(); err != nil || !won {
		return err
	}
	req, _ := http.NewRequest("POST", "https://api.stripe.com/v1/charges", strings.NewReader("customer="+id))
	req.Header["Idempotency-Key"] = []string{"order/" + id}
	return send(req)
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req) // want payment(consumer: stable key, claim)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
