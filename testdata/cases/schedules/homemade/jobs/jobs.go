package jobs

import (
	"context"
	"sync"
	"time"
)

type job struct {
	period time.Duration
	run    func(context.Context)
}

type Scheduler struct{ jobs []job }

func (s *Scheduler) Every(period time.Duration, run func(context.Context)) {
	s.jobs = append(s.jobs, job{period, run})
}

func (s *Scheduler) Run(ctx context.Context) {
	var wg sync.WaitGroup
	for _, j := range s.jobs {
		wg.Go(func() {
			for range time.Tick(j.period) {
				j.run(ctx)
			}
		})
	}
	wg.Wait()
}
