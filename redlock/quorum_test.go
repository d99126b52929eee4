package redlock_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"example.com/locklab"
	"example.com/locklab/redlock"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBadInputIsNamedBeforeAnythingIsSent(t *testing.T) {
	on(t, 2, func(l *lab) {
		a, b := l.clients[0], l.clients[1]
		for want, nodes := range map[string][]redis.UniversalClient{
			"no nodes":                          nil,
			"nodes 1 and 3 are the same client": {a, b, a},
			"node 2 is nil":                     {a, nil},
			"node 3 is nil":                     {a, b, (*redis.Client)(nil)},
		} {
			assert.ErrorContains(l, redlock.New(nodes, ttl).TryDo(l.Context(), key, l.mustNotRun), want)
		}
		for _, bad := range []time.Duration{0, -1, -time.Second, 500 * time.Microsecond} {
			assert.ErrorContains(l, redlock.New(l.clients, bad).TryDo(l.Context(), key, l.mustNotRun), fmt.Sprint("TTL ", bad))
		}
		assert.ErrorContains(l, l.lock().TryDo(l.Context(), "", l.mustNotRun), "key is empty")
		ctx, cancel := context.WithCancel(l.Context())
		cancel()
		assert.ErrorIs(l, l.lock().TryDo(ctx, key, l.mustNotRun), context.Canceled)

		synctest.Wait()
		assert.Empty(l, l.servers[0].arrived())
	})
}

func TestItTakesMoreThanHalfOfTheNodes(t *testing.T) {
	for nodes := 1; nodes <= 5; nodes++ {
		for taken := 0; taken <= nodes; taken++ {
			on(t, nodes, func(l *lab) {
				for _, s := range l.servers[:taken] {
					require.NoError(l, s.Set(key, "rival"))
				}
				want := locklab.ErrBusy
				if 2*(nodes-taken) > nodes {
					want = nil
				}
				assert.Equal(l, want, l.lock().TryDo(l.Context(), key, nothing), "%d of %d taken", taken, nodes)
				assert.Len(l, l.holding(), taken, "only the rival's keys are left")
				for _, s := range l.servers {
					if arrived := s.arrived(); len(arrived) > 0 { // a lost vote can end before the last SET is sent
						assert.Contains(l, arrived, "release")
					}
				}
			})
		}
	}
}

func TestTooFewAnswersAreAFailureAndNotBusy(t *testing.T) {
	for want, f := range map[string]fault{"node 2: out of order": {refuse: true}, "node 2: timeout": hung} {
		on(t, 3, func(l *lab) {
			l.strike(f, 1, 2)
			err := locklab.Do(l.Context(), l.lock(), key, l.mustNotRun)

			assert.ErrorContains(l, err, want)
			assert.NotErrorIs(l, err, locklab.ErrBusy)
			assert.NotErrorIs(l, err, locklab.ErrLost)
			assert.Less(l, l.now(), time.Second)
			assert.Empty(l, l.holding())
		})
	}
}

func TestAHungNodeDelaysNoGrantAndOnlyTheFirstRelease(t *testing.T) {
	on(t, 3, func(l *lab) {
		lock := l.lock()
		l.strike(hung, 0)
		require.NoError(l, lock.TryDo(l.Context(), key, func(context.Context) error {
			assert.Zero(l, l.now())
			return nil
		}))
		first := l.now()
		assert.Less(l, first, 50*time.Millisecond)

		for range 100 {
			require.NoError(l, lock.TryDo(l.Context(), key, nothing))
		}
		assert.Equal(l, first, l.now())
	})
}

func TestANodeThatHasCaughtUpIsWaitedForAgain(t *testing.T) {
	on(t, 3, func(l *lab) {
		lock := l.lock()
		l.strike(hung, 0)
		require.NoError(l, lock.TryDo(l.Context(), key, nothing))
		l.strike(fault{delay: time.Millisecond}, 0)
		require.NoError(l, lock.TryDo(l.Context(), key, func(context.Context) error {
			synctest.Wait() // or the call may end before the laggard's SET is sent
			return nil
		}))
		time.Sleep(time.Second)

		require.NoError(l, lock.TryDo(l.Context(), key, nothing))
		assert.Equal(l, []string{"set", "release", "set", "release"}, l.servers[0].arrived())
	})
}

func TestALateGrantIsReleasedBehindTheCall(t *testing.T) {
	for _, slow := range [][]int{{0}, {0, 1}} { // after the work, and after a failed attempt
		on(t, 3, func(l *lab) {
			l.strike(fault{delay: 3 * time.Second}, slow...)
			err := l.lock().TryDo(l.Context(), key, nothing)
			assert.Equal(l, len(slow) == 1, err == nil)
			l.strike(fault{}, slow...)

			time.Sleep(3 * time.Second)
			assert.Equal(l, []string{"set", "release"}, l.servers[0].arrived())
			assert.Empty(l, l.holding())
		})
	}
}

func TestTheTimeSpentComesOffTheLease(t *testing.T) {
	const short = 100 * time.Millisecond // less than a node's timeout
	on(t, 3, func(l *lab) {
		l.strike(fault{delayReply: 96 * time.Millisecond}, 0, 1, 2)
		assert.ErrorContains(l, redlock.New(l.clients, short).TryDo(l.Context(), key, l.mustNotRun), "too late")
	})
	on(t, 3, func(l *lab) {
		l.strike(fault{delayReply: 60 * time.Millisecond}, 0, 1, 2)
		err := redlock.New(l.clients, short).TryDo(l.Context(), key, func(ctx context.Context) error {
			<-ctx.Done()
			assert.Equal(l, 95*time.Millisecond, l.now())
			return nil
		})
		assert.ErrorIs(l, err, locklab.ErrLost)
	})
}

func TestAResentSetCostsOneVoteAndLeavesNoKey(t *testing.T) {
	for lost, want := range []error{nil, nil, locklab.ErrBusy, locklab.ErrBusy} {
		on(t, 3, func(l *lab) {
			for _, s := range l.servers[:lost] {
				s.loseGrant.Store(true)
			}
			assert.Equal(l, want, l.lock().TryDo(l.Context(), key, nothing))
			time.Sleep(time.Second)
			assert.Empty(l, l.holding())
		})
	}
}

// work runs the steps in the work of a new lock.
func (l *lab) work(steps func(context.Context)) error {
	return l.lock().TryDo(l.Context(), key, func(ctx context.Context) error {
		synctest.Wait() // for the last node's grant
		steps(ctx)
		return nil
	})
}

func TestRenewalRidesOutALostMinorityAndAShortOutage(t *testing.T) {
	on(t, 3, func(l *lab) {
		assert.NoError(l, l.work(func(ctx context.Context) {
			l.strike(hung, 0)
			l.strike(fault{refuse: true}, 1)
			time.Sleep(ttl * 2 / 3)
			l.strike(fault{}, 1)
			time.Sleep(3 * ttl)
			assert.NoError(l, ctx.Err())
			assert.Equal(l, []int{1, 2}, l.holding())
		}))
	})
}

func TestTheWorkIsToldBeforeAMajorityCanExpire(t *testing.T) {
	on(t, 3, func(l *lab) {
		err := l.work(func(ctx context.Context) {
			l.strike(hung, 0, 1)
			<-ctx.Done()
			assert.Equal(l, locklab.ErrLost, context.Cause(ctx))
			assert.Equal(l, ttl/20, l.servers[0].TTL(key))
		})
		assert.ErrorIs(l, err, locklab.ErrLost)
		assert.Less(l, l.now(), ttl, "the release does not wait long")
	})
}

func TestAMajorityThatHasLostTheKeyEndsTheWorkAtTheNextRenewal(t *testing.T) {
	on(t, 3, func(l *lab) {
		err := l.work(func(ctx context.Context) {
			l.servers[0].Del(key)
			require.NoError(l, l.servers[1].Set(key, "rival"))
			<-ctx.Done()
			assert.Equal(l, ttl/3, l.now())
		})
		assert.ErrorIs(l, err, locklab.ErrLost)
		assert.Equal(l, []int{1}, l.holding())
	})
}

func TestNoRenewalFollowsTheRelease(t *testing.T) {
	on(t, 3, func(l *lab) {
		assert.NoError(l, l.work(func(context.Context) {
			l.strike(fault{delay: 500 * time.Millisecond}, 0, 1, 2)
			time.Sleep(ttl/3 + time.Millisecond)
			l.strike(fault{}, 0, 1, 2)
		}))
		time.Sleep(ttl)
		for _, s := range l.servers {
			assert.Equal(l, []string{"set", "renew", "release"}, s.arrived())
		}
	})
}

func TestEveryWayOutOfTheWorkReleases(t *testing.T) {
	on(t, 3, func(l *lab) {
		failure := errors.New("the work failed")
		ctx, cancel := context.WithCancel(l.Context())
		err := l.lock().TryDo(ctx, key, func(ctx context.Context) error {
			_, fenced := locklab.Fence(ctx, key)
			assert.False(l, fenced)
			cancel()
			return failure
		})
		assert.ErrorIs(l, err, failure)
		assert.NotErrorIs(l, err, locklab.ErrLost)
		assert.Empty(l, l.holding())

		assert.PanicsWithValue(l, "boom", func() { _ = l.work(func(context.Context) { panic("boom") }) })
		assert.Empty(l, l.holding())
	})
}

func TestACallerThatGivesUpReturnsSoonAndLeavesNoKey(t *testing.T) {
	on(t, 3, func(l *lab) {
		l.strike(fault{delay: 2 * time.Second}, 0, 1)
		ctx, cancel := context.WithTimeout(l.Context(), 50*time.Millisecond)
		defer cancel()

		assert.ErrorIs(l, l.lock().TryDo(ctx, key, l.mustNotRun), context.DeadlineExceeded)
		assert.Less(l, l.now(), 500*time.Millisecond)
		time.Sleep(10 * time.Second)
		assert.Empty(l, l.holding())
	})
}

func TestAWaitThatTimesOutIsBothBusyAndLate(t *testing.T) {
	on(t, 3, func(l *lab) {
		assert.NoError(l, l.work(func(ctx context.Context) {
			l.strike(hung, 0)
			ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
			defer cancel()
			err := locklab.Do(ctx, l.lock(), key, l.mustNotRun)
			assert.ErrorIs(l, err, locklab.ErrBusy)
			assert.ErrorIs(l, err, context.DeadlineExceeded)
		}))
	})
}

func TestMaxHoldEndsHungWork(t *testing.T) {
	on(t, 3, func(l *lab) {
		err := redlock.Config{MaxHold: time.Minute}.New(l.clients, ttl).TryDo(l.Context(), key, func(ctx context.Context) error {
			<-ctx.Done()
			return nil
		})
		assert.ErrorContains(l, err, "MaxHold")
		assert.Equal(l, time.Minute, l.now())
	})
}
