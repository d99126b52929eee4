package prodlock_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/locklab"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/testkit/redistest"
	"github.com/stretchr/testify/assert"
)

func TestItSharesAKeyWithStages6To8(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	for _, stage := range course.Stages[5:] {
		ctx, cancel := context.WithTimeout(t.Context(), patience) // a missed hand-off would outlast it
		defer cancel()
		var inside, lastToken atomic.Int64
		var all sync.WaitGroup
		for _, member := range []course.Stage{stage, course.Prodlock, stage, course.Prodlock} {
			lock := member.New(server.Client(t), unprompted)
			all.Go(func() {
				for range 25 {
					assert.NoError(t, locklab.Do(ctx, lock, stage.Name, func(ctx context.Context) error {
						assert.EqualValues(t, 1, inside.Add(1), "holders")
						defer inside.Add(-1)
						if token, fenced := locklab.Fence(ctx, stage.Name); fenced {
							assert.Greater(t, token, lastToken.Swap(token))
						}
						time.Sleep(time.Millisecond)
						return nil
					}))
				}
			})
		}
		all.Wait()
	}
}
