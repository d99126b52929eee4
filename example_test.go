package locklab_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"example.com/locklab"
	"example.com/locklab/prodlock"
	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"
)

// connect stands in for your own call of redis.NewClient.
func connect() (rdb *redis.Client, stop func()) {
	server, err := miniredis.Run()
	if err != nil {
		log.Fatal(err)
	}
	rdb = redis.NewClient(&redis.Options{Addr: server.Addr()})
	return rdb, func() {
		rdb.Close()
		server.Close()
	}
}

func ExampleDo() {
	rdb, stop := connect()
	defer stop()
	lock := prodlock.New(rdb, 30*time.Second)

	// The deadline covers the wait and the work.
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	err := locklab.Do(ctx, lock, "order:1", func(ctx context.Context) error {
		fmt.Println("shipping order 1")
		return nil
	})

	switch {
	case errors.Is(err, locklab.ErrLost):
		fmt.Println("the work ran, but perhaps not alone")
	case errors.Is(err, locklab.ErrBusy):
		fmt.Println("gave up waiting")
	case err != nil:
		fmt.Println("the work or Redis failed:", err)
	default:
		fmt.Println("done")
	}
	// Output:
	// shipping order 1
	// done
}

func ExampleLocker() {
	rdb, stop := connect()
	defer stop()
	lock := prodlock.New(rdb, 30*time.Second)

	report := func(context.Context) error { return nil }
	err := lock.TryDo(context.Background(), "nightly-report", func(context.Context) error {
		fmt.Println("a rival gets:", lock.TryDo(context.Background(), "nightly-report", report))
		return nil
	})
	fmt.Println("the holder gets:", err)
	// Output:
	// a rival gets: lock is busy
	// the holder gets: <nil>
}

func ExampleFence() {
	rdb, stop := connect()
	defer stop()
	lock := prodlock.New(rdb, 30*time.Second)

	// The resource remembers the highest token that it has seen.
	var highest int64
	claim := func(token int64) error {
		if token <= highest {
			return errors.New("stale token")
		}
		highest = token
		return nil
	}

	var tokens []int64
	for range 2 {
		err := lock.TryDo(context.Background(), "stock", func(ctx context.Context) error {
			token, _ := locklab.Fence(ctx, "stock")
			tokens = append(tokens, token)
			return nil
		})
		if err != nil {
			log.Fatal(err)
		}
	}

	// The first holder was paused, and reaches the resource last.
	fmt.Println("second holder:", claim(tokens[1]))
	fmt.Println("first holder:", claim(tokens[0]))
	// Output:
	// second holder: <nil>
	// first holder: stale token
}

func ExampleReentrant() {
	rdb, stop := connect()
	defer stop()
	lock := locklab.Reentrant(prodlock.New(rdb, 30*time.Second))

	err := lock.TryDo(context.Background(), "cart:7", func(ctx context.Context) error {
		// The work's context shows that the lock is already ours.
		return lock.TryDo(ctx, "cart:7", func(context.Context) error {
			fmt.Println("nested work runs")
			return nil
		})
	})
	fmt.Println(err)
	// Output:
	// nested work runs
	// <nil>
}
