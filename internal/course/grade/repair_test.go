package grade

import (
	"context"
	"testing"

	"example.com/locklab"
	"example.com/locklab/exercises/answers/backup"
	"example.com/locklab/exercises/answers/billing"
	"example.com/locklab/exercises/answers/bundles"
	"example.com/locklab/exercises/answers/counter"
	"example.com/locklab/exercises/answers/coupons"
	"example.com/locklab/exercises/answers/inventory"
	"example.com/locklab/exercises/answers/lastone"
	"example.com/locklab/exercises/answers/ledger"
	"example.com/locklab/exercises/answers/mailer"
	"example.com/locklab/exercises/answers/members"
	"example.com/locklab/exercises/answers/parcels"
	"example.com/locklab/exercises/answers/payroll"
	"example.com/locklab/exercises/answers/reports"
	"example.com/locklab/exercises/answers/tickets"
	"example.com/locklab/exercises/answers/warehouse"
	"example.com/locklab/failuresim"
	"example.com/locklab/internal/course"
	bundlesAsShipped "example.com/locklab/internal/course/shipped/bundles"
	counterAsShipped "example.com/locklab/internal/course/shipped/counter"
	lastoneAsShipped "example.com/locklab/internal/course/shipped/lastone"
	ledgerAsShipped "example.com/locklab/internal/course/shipped/ledger"
	membersAsShipped "example.com/locklab/internal/course/shipped/members"
	parcelsAsShipped "example.com/locklab/internal/course/shipped/parcels"
	warehouseAsShipped "example.com/locklab/internal/course/shipped/warehouse"
	"example.com/locklab/internal/course/shop"
	"example.com/locklab/internal/testkit/locktest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var answers = map[string]failuresim.Factory{
	"mailer": mailer.New, "billing": billing.New, "inventory": inventory.New, "backup": backup.New,
	"payroll": payroll.New, "reports": reports.New, "tickets": tickets.New, "coupons": coupons.New,
}

func TestEachPuzzleFailsAndItsAnswerPasses(t *testing.T) {
	for _, p := range course.Puzzles {
		t.Run(p.Name, func(t *testing.T) {
			require.Contains(t, answers, p.Name)
			text, done := graded(t, p.Name, p.New())
			assert.False(t, done)
			assert.Contains(t, text, "The search found this "+string(p.Breaks))

			text, done = graded(t, p.Name, answers[p.Name])
			assert.True(t, done, text)
		})
	}
}

func TestTakingTheLockAwayIsNoRepair(t *testing.T) {
	for _, p := range course.Puzzles {
		for _, lock := range []failuresim.Factory{locktest.Refuses, starter} {
			text, done := graded(t, p.Name, lock)
			assert.False(t, done, text)
		}
	}
}

func TestDroppingTheTokensIsNoRepair(t *testing.T) {
	text, done := graded(t, "coupons", stage(6))
	assert.False(t, done)
	assert.Contains(t, text, "lost-update")
}

var shippedApps = map[string]shop.Sell{
	"bundles":   bundlesAsShipped.Sell,
	"counter":   counterAsShipped.Sell,
	"lastone":   lastoneAsShipped.Sell,
	"ledger":    ledgerAsShipped.Sell,
	"members":   membersAsShipped.Sell,
	"parcels":   parcelsAsShipped.Sell,
	"warehouse": warehouseAsShipped.Sell,
}

var appAnswers = map[string]shop.Sell{
	"counter": counter.Sell, "members": members.Sell, "ledger": ledger.Sell, "bundles": bundles.Sell,
	"parcels": parcels.Sell, "warehouse": warehouse.Sell, "lastone": lastone.Sell,
}

func TestEachApplicationFailsAndItsAnswerPasses(t *testing.T) {
	for _, app := range course.Apps {
		t.Run(app.Name, func(t *testing.T) {
			text, done := graded(t, app.Name, app.Open(shippedApps[app.Name]))
			assert.False(t, done)
			assert.Contains(t, text, map[bool]string{true: "✗ deadlock", false: "✗ lost-update"}[app.Name == "bundles"])

			text, done = graded(t, app.Name, app.Open(appAnswers[app.Name]))
			assert.True(t, done, text)
		})
	}
}

func TestHalfARepairOfAnApplicationFails(t *testing.T) {
	type db = *shop.DB
	for _, c := range []struct {
		app, says string
		sell      shop.Sell
	}{
		{"counter", "not in the database", func(context.Context, locklab.Locker, db, shop.Order) error { return nil }},
		{"counter", "nothing went wrong", func(context.Context, locklab.Locker, db, shop.Order) error { return shop.ErrSoldOut }},
		{"lastone", "no Redis", counter.Sell},
		{"warehouse", "lost-update", counter.Sell},
		{"parcels", "not in the database", func(ctx context.Context, lock locklab.Locker, db db, order shop.Order) error {
			_ = parcels.Sell(ctx, lock, db, order)
			return nil
		}},
		{"lastone", "from a stock of 1", func(ctx context.Context, _ locklab.Locker, db db, order shop.Order) error {
			return db.Update(ctx, order.Item, func(row *shop.Row) error { row.SetStock(row.Stock() - 1); return nil })
		}},
	} {
		app, _ := course.FindApp(c.app)
		text, done := graded(t, c.app, app.Open(c.sell))
		assert.False(t, done)
		assert.Contains(t, text, c.says)
	}
}
