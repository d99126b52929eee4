// Package bundles sells two items together, with a lock for each.
//
// To see what breaks it, run "go run ./cmd/locklab check bundles".
package bundles

import (
	"context"

	"example.com/locklab"
	"example.com/locklab/internal/course/shop"
)

// Sell sells one of each of the order's two items.
func Sell(ctx context.Context, lock locklab.Locker, db *shop.DB, order shop.Order) error {
	first, second := order.Item, order.With
	return locklab.Do(ctx, lock, "stock:"+first, func(ctx context.Context) error {
		return locklab.Do(ctx, lock, "stock:"+second, func(ctx context.Context) error {
			return db.Transaction(ctx, func(tx *shop.Tx) error { // both items, or neither
				if err := sellOne(ctx, tx, first); err != nil {
					return err
				}
				return sellOne(ctx, tx, second)
			})
		})
	})
}

func sellOne(ctx context.Context, tx *shop.Tx, item string) error {
	stock, err := tx.Stock(ctx, item)
	if err != nil {
		return err
	}
	return tx.SetStock(ctx, item, stock-1)
}
