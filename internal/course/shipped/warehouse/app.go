// Package warehouse passes its fencing token to the database.
//
// To see what breaks it, run "go run ./cmd/locklab check warehouse".
package warehouse

import (
	"context"
	"errors"

	"example.com/locklab"
	"example.com/locklab/internal/course/shop"
)

// Sell sells one of the order's item.
func Sell(ctx context.Context, lock locklab.Locker, db *shop.DB, order shop.Order) error {
	key := "stock:" + order.Item
	return locklab.Do(ctx, lock, key, func(ctx context.Context) error {
		token, _ := locklab.Fence(ctx, key)
		var stock int
		err := db.Update(ctx, order.Item, func(row *shop.Row) error {
			stock = row.Stock()
			return onRead(row, token)
		})
		if err != nil {
			return err
		}
		return db.Update(ctx, order.Item, func(row *shop.Row) error {
			row.SetStock(stock - 1)
			return onWrite(row, token)
		})
	})
}

var errStale = errors.New("the token is stale")

// onRead runs inside the database, in one step with the read. An error refuses it.
func onRead(row *shop.Row, token int64) error {
	return nil
}

// onWrite runs inside the database, in one step with the write. An error refuses it.
func onWrite(row *shop.Row, token int64) error {
	if token == 0 {
		return errStale
	}
	return nil
}
