// Package members takes one order at a time from each customer.
//
// To see what breaks it, run "go run ./cmd/locklab check members".
package members

import (
	"context"

	"example.com/locklab"
	"example.com/locklab/internal/course/shop"
)

// Sell sells one of the order's item.
func Sell(ctx context.Context, lock locklab.Locker, db *shop.DB, order shop.Order) error {
	return locklab.Do(ctx, lock, "stock:"+order.Customer+":"+order.Item, func(ctx context.Context) error {
		stock, err := db.Stock(ctx, order.Item)
		if err != nil {
			return err
		}
		return db.SetStock(ctx, order.Item, stock-1)
	})
}
