// Package lastone sells its last item, and has no Redis.
//
// To see what breaks it, run "go run ./cmd/locklab check lastone".
package lastone

import (
	"context"

	"example.com/locklab"
	"example.com/locklab/internal/course/shop"
)

// Sell sells one of the order's item, or returns shop.ErrSoldOut.
func Sell(ctx context.Context, _ locklab.Locker, db *shop.DB, order shop.Order) error {
	stock, err := db.Stock(ctx, order.Item)
	if err != nil {
		return err
	}
	if stock < 1 {
		return shop.ErrSoldOut
	}
	return db.SetStock(ctx, order.Item, stock-1)
}
