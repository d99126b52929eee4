package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"
)

// A plan says how much to measure.
type plan struct {
	batches, batchSize int // of runs alone
	rounds             int // of contended runs
	many, spread       load
	held               int    // locks whose renewals are counted
	crowd              load   // run once, on prodlock, the peers' defaults and the best tuning
	slow               []load // run once, behind a slow link, on ours and the peers' defaults
}

var fullPlan = plan{
	batches: 151, batchSize: 25, rounds: 9,
	spread: load{workers: 256, warmUp: 100 * time.Millisecond, window: 700 * time.Millisecond},
	held:   10_000,
	many:   load{workers: 64, warmUp: 200 * time.Millisecond, window: 1500 * time.Millisecond},
	crowd:  load{workers: 640, warmUp: time.Second, window: 4 * time.Second},
	slow: []load{
		{workers: 50, warmUp: time.Second, window: 4 * time.Second, shared: true},
		{workers: 10_000, warmUp: slowTTL, window: 4 * time.Second, shared: true},
	},
}

// results has one table for each part of a plan.
type results struct {
	alone, spread, held, many, crowd table
	slow                             []table
}

func (p plan) run(ctx context.Context, s *server, progress io.Writer) (r results, err error) {
	all := contenders()
	fmt.Fprintln(progress, "one worker")
	// Retry delays make no difference without a rival.
	unique := slices.DeleteFunc(slices.Clone(all), func(c contender) bool { return c.tuned && c.name != "rueidislock" })
	if r.alone, err = p.runAlone(ctx, s, slices.Concat([]contender{floor}, unique)); err != nil {
		return r, err
	}

	fmt.Fprintln(progress, "a key each")
	if r.spread, err = interleave(unique, p.spread.workers, p.rounds, func(i int) (sample, error) { return spread(ctx, s, unique[i], p.spread) }); err != nil {
		return r, err
	}
	r.spread.addRatio(overBSM, throughput, r.spread.where(func(r row) bool { return r.name == bsmName })[0])
	if r.held, err = interleave(all[:1], p.held, 1, func(i int) (sample, error) { return renewals(ctx, s, all[i], p.held) }); err != nil {
		return r, err
	}

	contended := func(cs []contender, l load, rounds int) (table, error) {
		fmt.Fprintln(progress, l.workers, "workers")
		return interleave(cs, l.workers, rounds, func(i int) (sample, error) { return contend(ctx, s, cs[i], l) })
	}
	if r.many, err = contended(all, p.many, p.rounds); err != nil {
		return r, err
	}
	finalists := slices.DeleteFunc(slices.Clone(all), func(c contender) bool {
		return c.name != subjectName && (!c.peer || c.tuned && c.lockID != r.many.bestPeer(p99Wait).lockID)
	})
	if r.crowd, err = contended(finalists, p.crowd, 1); err != nil {
		return r, err
	}

	s, closeLink, err := s.behindSlowLink()
	if err != nil {
		return r, err
	}
	defer closeLink()
	defaults := slices.DeleteFunc(all, func(c contender) bool { return c.tuned })
	for _, l := range p.slow {
		t, err := contended(defaults, l, 1)
		if err != nil {
			return r, err
		}
		r.slow = append(r.slow, t)
	}
	return r, nil
}

// runAlone measures contenders, of which the first is the floor.
func (p plan) runAlone(ctx context.Context, s *server, cs []contender) (table, error) {
	workers := make([]doFunc, len(cs))
	for i, c := range cs {
		do, hangUp, err := c.connect(s)
		if err != nil {
			return table{}, err
		}
		defer hangUp()
		workers[i] = do
	}
	t, err := interleave(cs, 1, p.batches, func(i int) (sample, error) { return alone(ctx, s, workers[i], p.batchSize) })
	if err == nil {
		t.addRatio(overFloor, latency, t.rows[0])
	}
	return t, err
}

// interleave runs every contender once in each round, in a fresh order, so
// that a slow spell of the machine falls on all alike.
func interleave(cs []contender, workers, rounds int, run func(i int) (sample, error)) (table, error) {
	t := table{workers, make([]row, len(cs))}
	for range rounds {
		for _, i := range rand.Perm(len(cs)) {
			s, err := run(i)
			if err != nil {
				return t, fmt.Errorf("%v, %d workers: %w", cs[i].lockID, workers, err)
			}
			t.rows[i] = row{cs[i].lockID, append(t.rows[i].samples, s)}
		}
	}
	return t, nil
}
