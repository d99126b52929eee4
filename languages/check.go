package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/locklab/failuresim"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/real/redisaddr"
	"example.com/locklab/internal/real/trial"
	"example.com/locklab/internal/show/column"
	"example.com/locklab/internal/show/matrix"
	"example.com/locklab/internal/show/source"
	"example.com/locklab/internal/testkit/redistest"
	"github.com/redis/go-redis/v9"
)

// atOnce is how many locks are tested side by side: one starts its processes
// while the other's wait out a TTL.
const atOnce = 2

// check tests every lock. A Java stage must have the Go stage's column, and the
// libraries must have the page's, unless write is set.
func check(ctx context.Context, write bool) error {
	server, err := redistest.Launch()
	if err != nil {
		return fmt.Errorf("start redis-server: %w", err)
	}
	defer server.Stop()
	real, err := redisaddr.Parse(server.Addr)
	if err != nil {
		return err
	}
	commands := make([][]string, len(locks))
	for i, l := range locks {
		if commands[i], err = l.install(); err != nil {
			return err
		}
	}

	columns, errs := make([][]string, len(locks)), make([]error, len(locks))
	places := make(chan struct{}, atOnce)
	var tests sync.WaitGroup
	for i, l := range locks {
		places <- struct{}{}
		tests.Go(func() {
			defer func() { <-places }()
			columns[i], errs[i] = l.observe(ctx, commands[i], real)
		})
	}
	tests.Wait()
	if err := errors.Join(errs...); err != nil {
		return err
	}

	want, err := page(columns)
	if err != nil {
		return err
	}
	if write {
		return os.WriteFile(pagePath, []byte(want), 0o644)
	}
	if have, _ := os.ReadFile(pagePath); source.LF(string(have)) != want {
		return fmt.Errorf("%s is stale; run: go run ./languages write", pagePath)
	}
	return nil
}

// observe returns a lock's marks. A JVM is slow to start, so without LOCKLAB_LONG
// it tests a Java stage only on miniredis, and Redisson only on Redis.
func (l lock) observe(ctx context.Context, command []string, real *redis.Options) (want []string, _ error) {
	servers := []*redis.Options{nil, real}
	switch {
	case os.Getenv("LOCKLAB_LONG") != "":
	case l.stage != 0:
		servers = servers[:1]
	case l.pin == redisson:
		servers = servers[1:]
	}
	if l.stage != 0 {
		for _, cell := range matrix.Compute(course.Stages[l.stage-1]).Cells() {
			want = append(want, cell.Mark())
		}
	}

	for _, server := range servers {
		began := time.Now()
		running, err := trial.Open(ctx, trial.Config{Command: command, Startup: time.Minute, Redis: server})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", l.name, err)
		}
		report := column.Run(running, failuresim.Scenarios(), func(column.Cell) {})
		if err := errors.Join(running.Close(), report.Failure()); err != nil {
			return nil, fmt.Errorf("%s: %w", l.name, err)
		}
		var marks []string
		for _, cell := range report.Cells {
			if marks = append(marks, cell.Mark()); !cell.OK() && cell.Outcome != failuresim.Broken {
				return nil, fmt.Errorf("%s has no verdict in %s:\n%s", l.name, cell.Scenario.Name, cell.Timeline())
			}
		}
		fmt.Printf("%-16s %-16s %3.0fs  %s\n", l.name, report.Server, time.Since(began).Seconds(), strings.Join(marks, " "))
		if want != nil && !slices.Equal(marks, want) {
			return nil, fmt.Errorf("%s on %s: got %v, want %v", l.name, report.Server, marks, want)
		}
		want = marks
	}
	return want, nil
}
