package locklab_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"example.com/locklab"
	"github.com/stretchr/testify/assert"
)

// exclusive is a lock for one goroutine, and is not reentrant.
func exclusive() lockerFunc {
	held := map[string]bool{}
	return func(ctx context.Context, key string, work locklab.Work) error {
		if held[key] {
			return locklab.ErrBusy
		}
		held[key] = true
		defer delete(held, key)
		return work(ctx)
	}
}

func TestANestedCallRunsAtOnceAndReleasesNothing(t *testing.T) {
	inner := exclusive()
	l := locklab.Reentrant(inner)
	assert.NoError(t, l.TryDo(t.Context(), "k", func(ctx context.Context) error {
		assert.Equal(t, errDown, locklab.Do(ctx, l, "k", func(ctx context.Context) error {
			return l.TryDo(ctx, "k", func(context.Context) error { return errDown })
		}))
		assert.ErrorIs(t, inner.TryDo(ctx, "k", nothing), locklab.ErrBusy)
		return l.TryDo(ctx, "k", nothing)
	}))
}

func TestOnlyTheSameKeyWrapperAndContextGetIn(t *testing.T) {
	inner := exclusive()
	l := locklab.Reentrant(inner)
	assert.NoError(t, inner.TryDo(t.Context(), "taken", func(ctx context.Context) error {
		return l.TryDo(ctx, "k", func(ctx context.Context) error {
			assert.ErrorIs(t, l.TryDo(ctx, "taken", nothing), locklab.ErrBusy)
			assert.ErrorIs(t, locklab.Reentrant(inner).TryDo(ctx, "k", nothing), locklab.ErrBusy)
			assert.ErrorIs(t, l.TryDo(t.Context(), "k", nothing), locklab.ErrBusy)
			return nil
		})
	}))
}

func TestAContextThatOutlivesItsWorkProvesNothing(t *testing.T) {
	l := locklab.Reentrant(exclusive())
	var stale context.Context
	assert.NoError(t, l.TryDo(t.Context(), "k", func(ctx context.Context) error {
		stale = ctx
		return nil
	}))
	assert.ErrorIs(t, l.TryDo(t.Context(), "k", func(context.Context) error {
		return l.TryDo(stale, "k", nothing)
	}), locklab.ErrBusy)
}

func TestNothingNestsUnderALostLock(t *testing.T) {
	ctx, lose := context.WithCancelCause(t.Context())
	defer lose(nil)
	l := locklab.Reentrant(exclusive())
	assert.ErrorIs(t, l.TryDo(ctx, "k", func(ctx context.Context) error {
		lose(locklab.ErrLost)
		return l.TryDo(ctx, "k", nothing)
	}), context.Canceled)
}

func TestReentrantIsAWaiterOnlyIfItsLockIs(t *testing.T) {
	assert.NotImplements(t, (*locklab.Waiter)(nil), locklab.Reentrant(exclusive()))

	l := locklab.Reentrant(waiter{refuse, exclusive()})
	assert.NoError(t, locklab.Do(t.Context(), l, "k", func(ctx context.Context) error {
		assert.NoError(t, l.TryDo(ctx, "k", nothing))
		return locklab.Do(ctx, l, "k", nothing)
	}))
}

func TestANestedCallThatOutlivesTheWorkIsCancelledAndKeepsTheKeyUntilItStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, start, nested := locklab.Reentrant(exclusive()), time.Now(), make(chan error, 1)
		assert.NoError(t, l.TryDo(t.Context(), "k", func(ctx context.Context) error {
			go func() {
				nested <- l.TryDo(context.WithoutCancel(ctx), "k", func(ctx context.Context) error {
					<-ctx.Done()
					time.Sleep(time.Second)
					return nil
				})
			}()
			synctest.Wait()
			return nil
		}))
		assert.Equal(t, time.Second, time.Since(start))
		assert.ErrorIs(t, <-nested, locklab.ErrLost)
	})
}

func TestANestedCallThatIsCutLooseStillLearnsOfALoss(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, lose := context.WithCancelCause(t.Context())
		defer lose(nil)
		l := locklab.Reentrant(exclusive())
		assert.ErrorIs(t, l.TryDo(ctx, "k", func(ctx context.Context) error {
			loose := context.WithoutCancel(ctx)
			assert.ErrorIs(t, l.TryDo(loose, "k", func(ctx context.Context) error {
				lose(locklab.ErrLost)
				<-ctx.Done()
				return nil
			}), locklab.ErrLost)
			return l.TryDo(loose, "k", nothing)
		}), context.Canceled)
	})
}
