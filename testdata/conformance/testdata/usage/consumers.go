package usage

import (
	"context"
	"fmt"

	"cloud.google.com/go/pubsub/v2"
	"github.com/Azure/azure-sdk-for-go/sdk/messaging/azservicebus"
	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/apache/pulsar-client-go/pulsar"
	"github.com/cloudevents/sdk-go/v2/client"
	"github.com/cloudevents/sdk-go/v2/event"
	"github.com/hibiken/asynq"
	"github.com/nats-io/nats.go"
	"github.com/redis/go-redis/v9"
	"github.com/streadway/amqp"
)

// want consumerclaim stablekey
func PubSub(ctx context.Context, s *pubsub.Subscriber) error {
	return s.Receive(ctx, func(_ context.Context, m *pubsub.Message) { _ = pay(m.ID) })
}

// want consumerclaim stablekey
func ServiceBus(ctx context.Context, r *azservicebus.Receiver) {
	messages, _ := r.ReceiveMessages(ctx, 10, nil)
	for _, m := range messages {
		_ = pay(fmt.Sprint(m.MessageID, m.DeliveryCount))
	}
}

// want consumerclaim
func Watermill(r *message.Router, s message.Subscriber) {
	r.AddConsumerHandler("bill", "orders", s, func(m *message.Message) error { return pay(m.Metadata.Get("order")) })
}

// want consumerclaim
func Pulsar(ctx context.Context, c pulsar.Consumer) error {
	m, err := c.Receive(ctx)
	if err != nil {
		return err
	}
	return pay(m.Key())
}

// want consumerclaim
func CloudEvents(ctx context.Context, c client.Client) error {
	return c.StartReceiver(ctx, func(e event.Event) error { return pay(e.Subject()) })
}

// want consumerclaim stablekey
func Asynq(mux *asynq.ServeMux) {
	mux.HandleFunc("bill", func(ctx context.Context, t *asynq.Task) error {
		n, _ := asynq.GetRetryCount(ctx)
		return pay(fmt.Sprint(string(t.Payload()), n))
	})
}

// want consumerclaim
func JetStream(js nats.JetStreamContext) {
	_, _ = js.Subscribe("orders", func(m *nats.Msg) { _ = pay(string(m.Data)) })
}

func CoreNATS(conn *nats.Conn) {
	_, _ = conn.Subscribe("orders", func(m *nats.Msg) { _ = pay(string(m.Data)) })
}

// want consumerclaim
func RedisStream(ctx context.Context, r *redis.Client) {
	streams, _ := r.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "billing"}).Result()
	for _, m := range streams[0].Messages {
		_ = pay(m.Values["order"].(string))
	}
}

func AutoAck(ch *amqp.Channel) {
	deliveries, _ := ch.Consume("orders", "", true, false, false, false, nil)
	for d := range deliveries {
		_ = pay(string(d.Body))
	}
}

func ServiceBusDeletes(ctx context.Context, c *azservicebus.Client) {
	r, _ := c.NewReceiverForQueue("orders", &azservicebus.ReceiverOptions{ReceiveMode: azservicebus.ReceiveModeReceiveAndDelete})
	messages, _ := r.ReceiveMessages(ctx, 10, nil)
	for _, m := range messages {
		_ = pay(m.MessageID)
	}
}

func JetStreamUnacknowledged(js nats.JetStreamContext) {
	_, _ = js.Subscribe("orders", func(m *nats.Msg) { _ = pay(string(m.Data)) }, nats.AckNone())
}
