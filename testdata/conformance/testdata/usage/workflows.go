package usage

import (
	"context"

	"github.com/dbos-inc/dbos-transact-golang/dbos"
	"github.com/google/uuid"
	restate "github.com/restatedev/sdk-go"
)

// want consumerclaim
func RestateSeeded() {
	restate.NewServiceHandler(func(ctx restate.Context, _ string) (string, error) {
		key := restate.UUID(ctx).String()
		return key, restate.RunVoid(ctx, func(restate.RunContext) error { return pay(key) })
	})
}

// want consumerclaim stablekey
func RestateUnseeded() {
	restate.NewServiceHandler(func(ctx restate.Context, _ string) (string, error) {
		key := uuid.NewString()
		return key, restate.RunVoid(ctx, func(restate.RunContext) error { return pay(key) })
	})
}

// want consumerclaim
func DBOSRecorded(ctx dbos.Context) {
	dbos.RegisterWorkflow(ctx, func(ctx dbos.Context, _ string) (bool, error) {
		key, err := dbos.RunAsStep(ctx, func(context.Context) (string, error) { return uuid.NewString(), nil })
		if err != nil {
			return false, err
		}
		return dbos.RunAsStep(ctx, func(context.Context) (bool, error) { return true, pay(key) })
	})
}

// want consumerclaim stablekey
func DBOSInsideStep(ctx dbos.Context) {
	dbos.RegisterWorkflow(ctx, func(ctx dbos.Context, _ string) (bool, error) {
		return dbos.RunAsStep(ctx, func(context.Context) (bool, error) { return true, pay(uuid.NewString()) })
	})
}
