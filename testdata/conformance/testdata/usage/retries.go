package usage

import (
	"context"
	"fmt"
	"time"

	"github.com/avast/retry-go/v5"
	"github.com/eapache/go-resiliency/retrier"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/failsafe-go/failsafe-go/timeout"
	"github.com/samber/lo"
	"k8s.io/apimachinery/pkg/util/wait"
	kuberetry "k8s.io/client-go/util/retry"
)

// want retryclaim
func RetryGo(id string) error {
	return retry.New(retry.Attempts(3)).Do(func() error { return pay(id) })
}

// want retryclaim
func FailsafeRetry(ctx context.Context, id string) error {
	policy := retrypolicy.NewBuilder[any]().WithMaxRetries(3).Build()
	return failsafe.With(policy).WithContext(ctx).Run(func() error { return pay(id) })
}

func FailsafeTimeout(id string) error {
	return failsafe.With(timeout.New[any](time.Second)).Run(func() error { return pay(id) })
}

// want retryclaim stablekey
func Resiliency(ctx context.Context, r *retrier.Retrier, id string) error {
	return r.RunFn(ctx, func(_ context.Context, n int) error { return pay(fmt.Sprint(id, n)) })
}

// want retryclaim
func KubernetesRetry(id string) error {
	return kuberetry.OnError(kuberetry.DefaultRetry, func(error) bool { return true }, func() error { return pay(id) })
}

// want retryclaim
func KubernetesPoll(ctx context.Context, id string) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(context.Context) (bool, error) { return pay(id) == nil, nil })
}

func RetryGoOnce(id string) error {
	return retry.New(retry.Attempts(1)).Do(func() error { return pay(id) })
}

// want retryclaim stablekey
func LoAttempt(id string) error {
	_, err := lo.Attempt(3, func(n int) error { return pay(fmt.Sprint(id, n)) })
	return err
}
