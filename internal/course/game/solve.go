package game

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"example.com/locklab/failuresim"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/result"
	"example.com/locklab/internal/sim/world"
)

// A hint adds only so many moves of two kinds to the player's own.
const (
	maxTimeMoves = 2 // that let time pass
	maxSkips     = 1 // that deliver a client's commands out of order
)

var errNoWin = errors.New("the search found no win")

// Known returns a win that begins with the moves, if that takes no search.
func (g *Game) Known(moves failuresim.Schedule) (failuresim.Schedule, bool) {
	par := g.par.Load()
	if par == nil || len(moves) > len(*par) || !slices.Equal(moves, (*par)[:len(moves)]) {
		return nil, false
	}
	return *par, true
}

// Solve returns the shortest win that begins with the moves. If it finds none,
// it returns the shortest win of all, which is par.
func (g *Game) Solve(ctx context.Context, moves failuresim.Schedule) (failuresim.Schedule, error) {
	if g.Breaks == "" {
		return nil, ErrNotOffered
	}
	if win, ok := g.Known(moves); ok {
		return win, nil
	}
	run, err := g.play(moves)
	if err != nil {
		return nil, err
	}
	start, err := g.sim.Start()
	if err != nil {
		return nil, err
	}
	win, err := g.search(ctx, line{moves: moves, state: start.After(run.Moves...)})
	switch {
	case errors.Is(err, errNoWin) && len(moves) > 0:
		return g.Solve(ctx, nil)
	case err == nil && len(moves) == 0:
		g.par.Store(&win)
	}
	return win, err
}

// A line is one way for a game to go on.
type line struct {
	moves            failuresim.Schedule
	state            *sim.State
	timeMoves, skips int
}

// search goes breadth-first through the moves that the level allows. Unlike the
// explorer it has one goal, and so can drop the lines that have missed it.
func (g *Game) search(ctx context.Context, from line) (failuresim.Schedule, error) {
	type key struct {
		state                    uint64
		faults, timeMoves, skips int
	}
	seen := map[key]bool{}
	if from.state.Broken().Has(g.goal()) {
		return from.moves, nil
	}
	for queue := []line{from}; len(queue) > 0; queue[0], queue = (line{}), queue[1:] {
		if ctx.Err() != nil {
			return nil, fmt.Errorf("the search was interrupted: %w", ctx.Err())
		}
		for next := range g.after(queue[0]) {
			if next.state.Broken().Has(g.goal()) {
				return next.moves, nil
			}
			k := key{next.state.Fingerprint(world.Future{}), len(next.moves.Faults()), next.timeMoves, next.skips}
			if !seen[k] && !g.hasMissed(next.state) {
				seen[k], queue = true, append(queue, next)
			}
		}
	}
	return nil, errNoWin
}

// after yields the lines that are one move longer.
func (g *Game) after(l line) iter.Seq[line] {
	return func(yield func(line) bool) {
		for _, m := range l.state.Moves() {
			move := result.MoveOf(m)
			next := line{moves: append(slices.Clip(l.moves), move), timeMoves: l.timeMoves, skips: l.skips + min(m.Skip, 1)}
			if move.Action.PassesTime() {
				next.timeMoves++
			}
			if next.timeMoves > maxTimeMoves || next.skips > maxSkips || len(next.moves) > failuresim.MaxMoves || g.refusal(l.moves, move) != "" || l.state.Check(m, 0) != nil {
				continue
			}
			if next.state = l.state.After(m); next.state.Err() == nil && !yield(next) {
				return
			}
		}
	}
}

// hasMissed reports whether the goal needs both clients in their work at once,
// and it is too late for that.
func (g *Game) hasMissed(s *sim.State) bool {
	if g.Breaks != failuresim.Overlap && g.Breaks != failuresim.LostUpdate {
		return false
	}
	over, working := false, false
	for client := event.A; int(client) <= s.Clients(); client++ {
		status := s.Status(client)
		working = working || status.Working && !status.Dead
		over = over || status.Dead || !status.Working && (status.Worked || !status.Calling)
	}
	return over && (g.Breaks == failuresim.Overlap || !working) // work that has read the stock may yet write it
}
