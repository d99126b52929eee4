package explore_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"example.com/locklab"
	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"
)

// A voter is a quorum lock that shares no code with package redlock. Its zero
// value is sound: it asks the nodes in turn, and renews.
type voter struct {
	parallel bool
	receipts bool // its release renames the key

	half          bool // takes half the nodes for a majority
	roundsUp      bool // needs 2.5 of 3 nodes
	amongAnswers  bool // counts its majority among the nodes that answered
	forgetsTime   bool // counts its lease from the last reply
	keepsParts    bool // does not release after a failed attempt
	deletesAny    bool // does not check the owner
	checksFirst   bool // checks the owner, and deletes in a second command
	releasesFirst bool // releases on the first node only
	renewsFirst   bool // renews on the first node only

	nodes []redis.UniversalClient
	ttl   time.Duration
}

func (v voter) New(nodes []redis.UniversalClient, ttl time.Duration) locklab.Locker {
	v.nodes, v.ttl = nodes, ttl
	return v
}

// agree sends a command to the nodes, and reports whether enough of them said yes.
func (v voter) agree(nodes []redis.UniversalClient, send func(redis.UniversalClient) (bool, error)) bool {
	var yes, answers atomic.Int32
	var wg sync.WaitGroup
	for _, node := range nodes {
		wg.Go(func() {
			ok, err := send(node)
			if ok {
				yes.Add(1)
			}
			if err == nil {
				answers.Add(1)
			}
		})
		if !v.parallel {
			wg.Wait()
		}
	}
	wg.Wait()
	switch {
	case v.half:
		return int(yes.Load()) >= len(nodes)/2
	case v.roundsUp:
		return float64(yes.Load()) >= float64(len(nodes))/2+1
	case v.amongAnswers:
		return yes.Load() > answers.Load()/2
	}
	return int(yes.Load()) > len(nodes)/2
}

func (v voter) ifOurs(ctx context.Context, firstOnly bool, action, key, id string) bool {
	script := "if redis.call('get', KEYS[1]) ~= ARGV[1] then return 0 end redis.call(" + action + ") return 1"
	nodes := v.nodes
	if firstOnly {
		nodes = nodes[:1]
	}
	return v.agree(nodes, func(node redis.UniversalClient) (bool, error) {
		return node.Eval(ctx, script, []string{key}, id, v.ttl.Milliseconds()).Bool()
	})
}

func (v voter) release(ctx context.Context, key, id string) bool {
	ctx = context.WithoutCancel(ctx)
	switch {
	case v.deletesAny:
		return v.agree(v.nodes, func(node redis.UniversalClient) (bool, error) { return node.Del(ctx, key).Val() == 1, nil })
	case v.checksFirst:
		return v.agree(v.nodes, func(node redis.UniversalClient) (bool, error) {
			return node.Get(ctx, key).Val() == id && node.Del(ctx, key).Val() == 1, nil
		})
	case v.receipts:
		return v.ifOurs(ctx, false, "'rename', KEYS[1], 'released:' .. ARGV[1]", key, id)
	}
	return v.ifOurs(ctx, v.releasesFirst, "'del', KEYS[1]", key, id)
}

func (v voter) TryDo(ctx context.Context, key string, work locklab.Work) (err error) {
	id, start := uuid.NewString(), time.Now()
	granted := v.agree(v.nodes, func(node redis.UniversalClient) (bool, error) { return node.SetNX(ctx, key, id, v.ttl).Result() })
	if v.forgetsTime {
		start = time.Now()
	}
	left := func() time.Duration { return v.ttl*9/10 - time.Since(start) }
	if !granted || left() <= 0 {
		if !v.keepsParts {
			v.release(ctx, key, id)
		}
		return locklab.ErrBusy
	}

	ctx, lose := context.WithCancelCause(ctx)
	alarm := time.AfterFunc(left(), func() { lose(locklab.ErrLost) })
	done := make(chan struct{})
	var renewer sync.WaitGroup
	renewer.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(v.ttl / 3):
			}
			start = time.Now()
			if !v.ifOurs(context.WithoutCancel(ctx), v.renewsFirst, "'pexpire', KEYS[1], ARGV[2]", key, id) {
				lose(locklab.ErrLost)
				return
			}
			alarm.Reset(left())
		}
	})
	defer func() {
		close(done)
		renewer.Wait()
		alarm.Stop()
		if !v.release(ctx, key, id) {
			err = errors.Join(err, locklab.ErrLost)
		}
	}()
	return work(ctx)
}
