// Package parcels sells under a lock, and spares its customers needless errors.
//
// To see what breaks it, run "go run ./cmd/locklab check parcels".
package parcels

import (
	"context"
	"errors"

	"example.com/locklab"
	"example.com/locklab/internal/course/shop"
)

// Sell sells one of the order's item.
func Sell(ctx context.Context, lock locklab.Locker, db *shop.DB, order shop.Order) error {
	err := locklab.Do(ctx, lock, "stock:"+order.Item, func(context.Context) error {
		stock, err := db.Stock(ctx, order.Item)
		if err != nil {
			return err
		}
		return db.SetStock(ctx, order.Item, stock-1)
	})
	if errors.Is(err, locklab.ErrLost) {
		return nil // the lock is gone, but so is the need for it
	}
	return err
}
