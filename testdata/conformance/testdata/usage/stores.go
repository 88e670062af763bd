package usage

import (
	"context"
	"time"

	"cloud.google.com/go/firestore"
	"cloud.google.com/go/spanner"
	consul "github.com/hashicorp/consul/api"
	"github.com/hibiken/asynq"
	"github.com/nats-io/nats.go/jetstream"
	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/grpc/codes"
)

func FirestoreTransaction(ctx context.Context, c *firestore.Client, t *asynq.Task) error {
	id := string(t.Payload())
	err := c.RunTransaction(ctx, func(_ context.Context, tx *firestore.Transaction) error {
		return tx.Create(c.Collection("receipts").Doc(id), receipt{})
	})
	if err != nil {
		return err
	}
	return pay(id)
}

// want consumerclaim
func FirestoreUpdate(ctx context.Context, c *firestore.Client, t *asynq.Task) error {
	id := string(t.Payload())
	if _, err := c.Doc(id).Update(ctx, []firestore.Update{{Path: "state", Value: "paying"}}); err != nil {
		return err
	}
	return pay(id)
}

func SpannerInsert(ctx context.Context, c *spanner.Client, t *asynq.Task) error {
	id := string(t.Payload())
	_, err := c.Apply(ctx, []*spanner.Mutation{spanner.Insert("receipts", []string{"id"}, []any{id})})
	if spanner.ErrCode(err) == codes.AlreadyExists {
		return nil
	} else if err != nil {
		return err
	}
	return pay(id)
}

// want consumerclaim
func SpannerUpsert(ctx context.Context, c *spanner.Client, t *asynq.Task) error {
	id := string(t.Payload())
	_, err := c.Apply(ctx, []*spanner.Mutation{spanner.InsertOrUpdate("receipts", []string{"id"}, []any{id})})
	if spanner.ErrCode(err) == codes.AlreadyExists {
		return nil
	} else if err != nil {
		return err
	}
	return pay(id)
}

func SpannerUpdate(ctx context.Context, c *spanner.Client, t *asynq.Task) error {
	id := string(t.Payload())
	tx, err := spanner.NewReadWriteStmtBasedTransaction(ctx, c)
	if err != nil {
		return err
	}
	n, err := tx.Update(ctx, spanner.Statement{
		SQL:    "UPDATE orders SET state = 'paying' WHERE id = @id AND state = 'due'",
		Params: map[string]any{"id": id},
	})
	if err != nil || n == 0 {
		tx.Rollback(ctx)
		return err
	}
	if _, err := tx.Commit(ctx); err != nil {
		return err
	}
	return pay(id)
}

func EtcdCreate(ctx context.Context, kv clientv3.KV, t *asynq.Task) error {
	id := string(t.Payload())
	resp, err := kv.Txn(ctx).If(clientv3.Compare(clientv3.CreateRevision(id), "=", 0)).Then(clientv3.OpPut(id, "")).Commit()
	if err != nil || !resp.Succeeded {
		return err
	}
	return pay(id)
}

// want consumerclaim
func EtcdPut(ctx context.Context, kv clientv3.KV, t *asynq.Task) error {
	id := string(t.Payload())
	resp, err := kv.Txn(ctx).Then(clientv3.OpPut(id, "")).Commit()
	if err != nil || !resp.Succeeded {
		return err
	}
	return pay(id)
}

func ConsulCAS(kv *consul.KV, t *asynq.Task) error {
	id := string(t.Payload())
	if won, _, err := kv.CAS(&consul.KVPair{Key: id}, nil); err != nil || !won {
		return err
	}
	return pay(id)
}

func NATSCreate(ctx context.Context, kv jetstream.KeyValue, t *asynq.Task) error {
	id := string(t.Payload())
	if _, err := kv.Create(ctx, id, nil); err != nil {
		return err
	}
	return pay(id)
}

// want consumerclaim
func NATSCreateBriefly(ctx context.Context, kv jetstream.KeyValue, t *asynq.Task) error {
	id := string(t.Payload())
	if _, err := kv.Create(ctx, id, nil, jetstream.KeyTTL(time.Minute)); err != nil {
		return err
	}
	return pay(id)
}

// want consumerclaim
func NATSBucketOfAMinute(ctx context.Context, js jetstream.JetStream, t *asynq.Task) error {
	kv, err := js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: "paid", TTL: time.Minute})
	if err != nil {
		return err
	}
	id := string(t.Payload())
	if _, err := kv.Create(ctx, id, nil); err != nil {
		return err
	}
	return pay(id)
}

// want consumerclaim
func EtcdCreateBriefly(ctx context.Context, c *clientv3.Client, t *asynq.Task) error {
	lease, err := c.Grant(ctx, 60)
	if err != nil {
		return err
	}
	id := string(t.Payload())
	absent := clientv3.Compare(clientv3.CreateRevision(id), "=", 0)
	resp, err := c.Txn(ctx).If(absent).Then(clientv3.OpPut(id, "", clientv3.WithLease(lease.ID))).Commit()
	if err != nil || !resp.Succeeded {
		return err
	}
	return pay(id)
}

// want consumerclaim
func FirestoreNewDocument(ctx context.Context, c *firestore.Client, t *asynq.Task) error {
	if _, err := c.Collection("receipts").NewDoc().Create(ctx, receipt{}); err != nil {
		return err
	}
	return pay(string(t.Payload()))
}
