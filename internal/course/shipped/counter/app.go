// Package counter sells under a lock, and keeps the work short.
//
// To see what breaks it, run "go run ./cmd/locklab check counter".
package counter

import (
	"context"

	"example.com/locklab"
	"example.com/locklab/internal/course/shop"
)

// Sell sells one of the order's item.
func Sell(ctx context.Context, lock locklab.Locker, db *shop.DB, order shop.Order) error {
	stock, err := db.Stock(ctx, order.Item)
	if err != nil {
		return err
	}
	return locklab.Do(ctx, lock, "stock:"+order.Item, func(ctx context.Context) error {
		return db.SetStock(ctx, order.Item, stock-1)
	})
}
