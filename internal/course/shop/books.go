package shop

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/locklab"
	"example.com/locklab/failuresim"
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/process"
	"example.com/locklab/stage8_handoff"
	"github.com/redis/go-redis/v9"
)

// A Day is the two orders that an application meets, and the shop that it has.
type Day struct {
	Orders [2]Order // of clients A and B
	Stock  int      // of each item

	// SlowWire lets a statement be held up after it is sent, when no context can
	// call it back. Otherwise a process can stall only between statements.
	SlowWire bool
	NoRedis  bool
}

// Open returns the shop in the form of a lock, for the simulator to run. Its Do
// sells a client's order, under stage 8's lock.
func (d Day) Open(sell Sell) failuresim.Factory {
	return func(rdb redis.UniversalClient, ttl time.Duration) locklab.Locker {
		newLock := func() locklab.Locker { return stage8_handoff.New(rdb, ttl) }
		return &books{Locker: newLock(), newLock: newLock, day: d, app: sell, rows: map[string]Row{}, sales: map[string]int{}}
	}
}

// books are the database, and the count of sales that it must agree with.
type books struct {
	locklab.Locker // for the simulator's own tries

	// Each order has a locker of its own. Two waiters of one locker that wake at
	// the same instant race for a ticket, and such a run cannot be replayed.
	newLock func() locklab.Locker

	day Day
	app Sell

	rows  map[string]Row
	sales map[string]int
}

func (b *books) row(item string) Row {
	if row, written := b.rows[item]; written {
		return row
	}
	return Row{stock: b.day.Stock}
}

func (b *books) Do(ctx context.Context, _ string, _ locklab.Work) error {
	db := &DB{books: b, order: b.day.Orders[process.ClientOf(ctx)-event.A], call: ctx, sold: map[string]int{}}
	process.Pause(ctx)
	began := time.Now()
	err := b.app(ctx, narratedLock{db, b.newLock()}, db, db.order)

	switch item, with := db.order.Item, db.order.With; {
	case err == nil && (db.sold[item] != 1 || with != "" && db.sold[with] != 1):
		db.breaks(event.NeverTold, "%s's order is confirmed, but its sale is not in the database", db.order.Customer)
	case err == nil:
		db.act("confirms the order")
	case errors.Is(err, ErrSoldOut) && db.row(item).stock == 0 && db.sold[item] == 0:
	case time.Since(began) < failuresim.TTL/2: // so no lock can have been lost
		db.breaks(event.NeverGranted, "%s's order fails, though nothing went wrong: %v", db.order.Customer, err)
	}
	return err
}

// begin waits for a statement's turn.
func (db *DB) begin(ctx context.Context, statement string) error {
	err := ctx.Err()
	if process.Pause(db.call); !db.day.SlowWire {
		err = ctx.Err()
	}
	if err != nil {
		db.act("its %s is not sent: the context has ended", statement)
	}
	return err
}

func (db *DB) sell(item string, stock int, verb string) {
	db.rows[item] = Row{Token: db.row(item).Token, stock: stock}
	db.sales[item]++
	db.sold[item]++
	db.act("%s %s: %d", verb, item, stock)
	if sold, fell := db.sales[item], db.day.Stock-stock; sold != fell {
		db.breaks(event.LostUpdate, "%d sold, but the stock of %s fell by %d", sold, item, fell)
	} else if stock < 0 {
		db.breaks(event.LostUpdate, "%d sold, from a stock of %d", sold, db.day.Stock)
	}
}

func (db *DB) act(format string, args ...any) { db.breaks("", format, args...) }

func (db *DB) breaks(p event.Property, format string, args ...any) {
	process.Act(db.call, event.Acts{Text: fmt.Sprintf(format, args...), Stock: db.row(db.day.Orders[0].Item).stock, Breaks: p})
}

// A narratedLock is the lock, with a line in the timeline for each thing that it does.
type narratedLock struct {
	db   *DB
	lock locklab.Locker
}

func (l narratedLock) TryDo(ctx context.Context, key string, work locklab.Work) error {
	return l.run(ctx, key, work, l.lock.TryDo)
}

func (l narratedLock) Do(ctx context.Context, key string, work locklab.Work) error {
	return l.run(ctx, key, work, l.lock.(locklab.Waiter).Do)
}

func (l narratedLock) run(ctx context.Context, key string, work locklab.Work, acquire func(context.Context, string, locklab.Work) error) error {
	if l.db.day.NoRedis {
		return errors.New("this shop has no Redis")
	}
	l.db.act("asks for lock %s", key)
	return acquire(ctx, key, func(ctx context.Context) error {
		l.db.act("gets lock %s", key)
		defer context.AfterFunc(ctx, func() {
			if errors.Is(context.Cause(ctx), locklab.ErrLost) {
				l.db.act("loses the lock: its work's context ends")
			}
		})()
		process.Pause(l.db.call)
		defer l.db.act("releases lock %s", key)
		return work(ctx)
	})
}
