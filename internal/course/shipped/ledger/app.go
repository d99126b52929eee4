// Package ledger sells in a transaction, under a lock.
//
// To see what breaks it, run "go run ./cmd/locklab check ledger".
package ledger

import (
	"context"

	"example.com/locklab"
	"example.com/locklab/internal/course/shop"
)

// Sell sells one of the order's item.
func Sell(ctx context.Context, lock locklab.Locker, db *shop.DB, order shop.Order) error {
	return db.Transaction(ctx, func(tx *shop.Tx) error {
		return locklab.Do(ctx, lock, "stock:"+order.Item, func(ctx context.Context) error {
			stock, err := tx.Stock(ctx, order.Item)
			if err != nil {
				return err
			}
			return tx.SetStock(ctx, order.Item, stock-1)
		})
	})
}
