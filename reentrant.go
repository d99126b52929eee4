package locklab

import (
	"cmp"
	"context"
	"errors"
	"sync"
)

// Reentrant wraps l so that a nested call on the same key, made through the
// same wrapper and under the work's context, runs at once and sends nothing
// to Redis. The result is a [Waiter] if l is one.
//
// The context is the proof of ownership: every goroutine that the work hands
// it to gets in, until the work returns. A nested call that is still running
// then is cancelled and gets [ErrLost], and the key is held until it has stopped.
func Reentrant(l Locker) Locker {
	r := &reentrant{l}
	if w, ok := l.(Waiter); ok {
		return reentrantWaiter{r, w}
	}
	return r
}

type reentrant struct{ inner Locker }

func (r *reentrant) TryDo(ctx context.Context, key string, work Work) error {
	return r.enter(ctx, key, work, r.inner.TryDo)
}

type reentrantWaiter struct {
	*reentrant
	waiter Waiter
}

func (r reentrantWaiter) Do(ctx context.Context, key string, work Work) error {
	return r.enter(ctx, key, work, r.waiter.Do)
}

// heldKey finds, in a context, this wrapper's hold on this key.
type heldKey struct {
	by  *reentrant
	key string
}

// A hold is one run of the outer work.
type hold struct {
	work   context.Context // that the outer work was given
	over   context.Context // ends when the outer work returns
	mu     sync.Mutex      // so that no call gets in as it ends
	nested sync.WaitGroup
}

func (r *reentrant) enter(ctx context.Context, key string, work Work,
	acquire func(context.Context, string, Work) error,
) error {
	if h, ok := ctx.Value(heldKey{r, key}).(*hold); ok && h.admit() {
		defer h.nested.Done()
		return h.runNested(ctx, work)
	}
	return acquire(ctx, key, func(ctx context.Context) error {
		over, end := context.WithCancel(context.Background())
		h := &hold{work: ctx, over: over}
		defer func() {
			h.mu.Lock()
			end()
			h.mu.Unlock()
			h.nested.Wait()
		}()
		return work(context.WithValue(ctx, heldKey{r, key}, h))
	})
}

// admit refuses a context that has outlived its work.
func (h *hold) admit() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.over.Err() == nil {
		h.nested.Add(1)
	}
	return h.over.Err() == nil
}

// lost goes by the outer work's context, since a nested call's may be cut loose from it.
func (h *hold) lost() bool { return h.over.Err() != nil || errors.Is(context.Cause(h.work), ErrLost) }

func (h *hold) runNested(ctx context.Context, work Work) error {
	if ctx.Err() != nil || h.lost() { // the lock may be gone: start nothing new under it
		return cmp.Or(ctx.Err(), context.Canceled)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	cancelIfLost := func() {
		if h.lost() {
			cancel(ErrLost)
		}
	}
	defer context.AfterFunc(h.work, cancelIfLost)()
	defer context.AfterFunc(h.over, cancelIfLost)()

	err := work(ctx)
	if h.lost() {
		return errors.Join(err, ErrLost)
	}
	return err
}
