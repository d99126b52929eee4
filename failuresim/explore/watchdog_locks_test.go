package explore_test

import (
	"context"
	"errors"
	"sync"
	"time"

	"example.com/locklab"
	"example.com/locklab/failuresim"
	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"
)

// A dog is a lock that renews, and shares no code with stage 6. Its zero value is sound.
type dog struct {
	leaseFromFirstTry bool // of a wait
	leaseFromRenewed  bool // that is, from the renewal's reply
	leaseFromResend   bool // of an acquire that met NOSCRIPT
	givesUp           bool // after three TTLs of waiting; this is no flaw
	runsAnyway        bool // when it gives up
	ignoresALoss      bool // that a renewal reports
	stopsOnError      bool // and says nothing
	alarmAtARenewal   bool // two timers are due together; this is no flaw

	confirms     bool // with WAIT; this is no flaw
	pipelines    bool // the WAIT
	ignoresCount bool // of WAIT

	rdb redis.UniversalClient
	ttl time.Duration
}

func (d dog) New(rdb redis.UniversalClient, ttl time.Duration) locklab.Locker {
	d.rdb, d.ttl = rdb, ttl
	return d
}

type waitingDog struct{ dog }

func (d dog) Waiter(rdb redis.UniversalClient, ttl time.Duration) locklab.Locker {
	return waitingDog{d.New(rdb, ttl).(dog)}
}

func (d waitingDog) Do(ctx context.Context, key string, work locklab.Work) error {
	for first := time.Now(); ctx.Err() == nil; {
		start := time.Now()
		if d.leaseFromFirstTry {
			start = first
		}
		if err := d.try(ctx, key, work, start); !errors.Is(err, locklab.ErrBusy) {
			return err
		}
		if d.givesUp && time.Since(first) > 3*d.ttl {
			if d.runsAnyway {
				return work(ctx)
			}
			return errors.New("the wait timed out")
		}
		time.Sleep(d.ttl / 11)
	}
	return errors.Join(locklab.ErrBusy, ctx.Err())
}

func (d dog) TryDo(ctx context.Context, key string, work locklab.Work) error {
	return d.try(ctx, key, work, time.Now())
}

// A resend finds the key that the first send made.
var claim = redis.NewScript(`return (redis.call('get', KEYS[1]) == ARGV[1] or redis.call('set', KEYS[1], ARGV[1], 'nx', 'px', ARGV[2])) and 1 or 0`)

func (d dog) acquire(ctx context.Context, key, id string, start *time.Time) (bool, error) {
	keys := []string{key}
	if d.pipelines {
		pipe := d.rdb.Pipeline()
		granted, replicas := claim.Eval(ctx, pipe, keys, id, d.ttl.Milliseconds()), pipe.Do(ctx, "wait", 1, 100)
		if _, err := pipe.Exec(ctx); err != nil || granted.Val() == int64(0) {
			return false, err
		}
		return true, d.checkCount(replicas.Int())
	}
	granted := claim.EvalSha(ctx, d.rdb, keys, id, d.ttl.Milliseconds())
	if redis.HasErrorPrefix(granted.Err(), "NOSCRIPT") {
		if d.leaseFromResend {
			*start = time.Now()
		}
		granted = claim.Eval(ctx, d.rdb, keys, id, d.ttl.Milliseconds())
	}
	if ok, err := granted.Bool(); !ok || !d.confirms {
		return ok, err
	}
	return true, d.checkCount(d.rdb.Do(ctx, "wait", 1, 100).Int())
}

func (d dog) checkCount(replicas int, err error) error {
	if err == nil && replicas < 1 && !d.ignoresCount {
		return errors.New("no replica has the key")
	}
	return err
}

func (d dog) try(ctx context.Context, key string, work locklab.Work, start time.Time) (err error) {
	id, lease := uuid.NewString(), d.ttl*9/10
	if d.alarmAtARenewal {
		lease = d.ttl * 2 / 3
	}
	granted, err := d.acquire(ctx, key, id, &start)
	if err == nil && !granted {
		return locklab.ErrBusy
	}
	defer func() {
		if ours, _ := d.rdb.Eval(context.WithoutCancel(ctx), release, []string{key}, id).Bool(); !ours {
			err = errors.Join(err, locklab.ErrLost)
		}
	}()
	if err != nil {
		return err
	} else if time.Since(start) >= lease {
		return errors.New("the lease has run out")
	}

	workCtx, lose := context.WithCancel(ctx)
	held, stop := context.WithCancel(context.WithoutCancel(ctx))
	alarm, ticker := time.NewTimer(lease-time.Since(start)), time.NewTicker(d.ttl/3)
	var renewer sync.WaitGroup
	defer func() { stop(); lose(); renewer.Wait() }()
	renewer.Go(func() {
		select {
		case <-alarm.C:
			lose()
			stop()
		case <-held.Done():
		}
	})
	renewer.Go(func() {
		for held.Err() == nil {
			select {
			case <-held.Done():
				return
			case <-ticker.C:
			}
			if !d.alarmAtARenewal && held.Err() != nil {
				return
			}
			sent := time.Now()
			ours, err := d.rdb.Eval(held, renew, []string{key}, id, d.ttl.Milliseconds()).Bool()
			if d.leaseFromRenewed {
				sent = time.Now()
			}
			switch {
			case err != nil && d.stopsOnError:
				alarm.Stop()
				return
			case err != nil:
			case ours || d.ignoresALoss:
				alarm.Reset(lease - time.Since(sent))
			default:
				lose()
				return
			}
		}
	})
	return work(workCtx)
}

// A lineUp has its locker's waiters take turns in the process, before they go to Redis.
type lineUp struct {
	locklab.Locker
	forgets bool

	mu      sync.Mutex
	busy    bool
	waiters []chan struct{}
}

// Its flaw needs three calls on one locker.
func linesUp(repaired bool) failuresim.Factory {
	return func(rdb redis.UniversalClient, ttl time.Duration) locklab.Locker {
		return &lineUp{Locker: dog{}.Waiter(rdb, ttl), forgets: !repaired}
	}
}

func (l *lineUp) Do(ctx context.Context, key string, work locklab.Work) error {
	l.mu.Lock()
	turn := make(chan struct{})
	if l.busy && l.forgets {
		l.waiters = []chan struct{}{turn} // the flaw: it forgets who was waiting
	} else if l.busy {
		l.waiters = append(l.waiters, turn)
	} else {
		close(turn)
	}
	l.busy = true
	l.mu.Unlock()
	select {
	case <-turn:
	case <-time.After(time.Hour):
		return errors.New("it waited for an hour")
	}
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.busy = len(l.waiters) > 0; l.busy {
			close(l.waiters[0])
			l.waiters = l.waiters[1:]
		}
	}()
	return locklab.Do(ctx, l.Locker, key, work)
}
