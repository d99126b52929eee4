// Package game is "break it": the learner is the scheduler.
//
// A game keeps nothing about its players. Every call is given the whole
// schedule, and plays it from the start on the lock's real code.
package game

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"example.com/locklab/failuresim"
	"example.com/locklab/internal/show/scene"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/result"
)

// ErrNotOffered is the error of a hint in free play, and of a rematch in a level
// that has no next stage.
var ErrNotOffered = errors.New("this level does not offer that")

// A Game runs one level. It is safe for concurrent use.
type Game struct {
	Level
	sim, nextSim *sim.Lock
	par          atomic.Pointer[failuresim.Schedule]
}

// New returns the game of a level.
func New(l Level) *Game {
	g := &Game{Level: l, sim: l.lock.Sim(), nextSim: l.next.Sim()}
	if l.Par != nil {
		g.par.Store(&l.Par)
	}
	return g
}

// A Board is where some moves have led.
type Board struct {
	scene.Scene
	Schedule   failuresim.Schedule `json:"schedule"`
	Choices    []Choice            `json:"choices"` // none once the game is won or over
	FaultsLeft int                 `json:"faultsLeft"`

	Won  bool   `json:"won"`
	Note string `json:"note,omitempty"` // what broke that is not the goal

	// These say what 'locklab replay' says of the schedule.
	Outcome    failuresim.Outcome `json:"outcome"`
	Unfinished bool               `json:"unfinished"`
	Summary    string             `json:"summary"`
}

// A Choice is a move that the player may make now.
type Choice struct {
	failuresim.Choice
	Action failuresim.Action `json:"action"`
	Client string            `json:"client"`
	Fault  bool              `json:"fault"`
}

// Play makes the moves. A move that cannot be made is a [*failuresim.MoveError].
func (g *Game) Play(moves failuresim.Schedule) (Board, error) {
	run, err := g.play(moves)
	if err != nil {
		return Board{}, err
	}
	return g.board(run), nil
}

func (g *Game) play(schedule failuresim.Schedule) (run sim.Run, err error) {
	moves, err := sim.Parse(schedule.String())
	if err == nil {
		run, err = g.sim.Play(moves)
	}
	return run, cmp.Or(err, run.Err)
}

func (g *Game) goal() event.Property { return g.Breaks }

func (g *Game) board(run sim.Run) Board {
	r := result.Of(run)
	r.Asked = g.Breaks
	b := Board{
		Scene: scene.Played(r, g.lock.Nodes), Schedule: r.Schedule, Choices: []Choice{},
		FaultsLeft: max(min(maxFaults, len(g.Faults))-len(r.Schedule.Faults()), 0),
		Won:        slices.Contains(r.Broken, g.Breaks),
		Outcome:    r.Outcome, Unfinished: r.Unfinished, Summary: r.Summary,
	}
	if !b.Won && g.Breaks != "" {
		b.Note = run.WhatElseBroke(g.goal())
	}
	if b.Won || len(r.Schedule) == failuresim.MaxMoves {
		return b
	}
	var now time.Duration
	if len(r.Trace) > 0 {
		now = r.Trace[len(r.Trace)-1].At
	}
	for _, c := range r.Next {
		m := c.Move
		tooLate := m.Action.PassesTime() && now+failuresim.Lapse > failuresim.MaxTime
		if !tooLate && g.refusal(r.Schedule, m) == "" {
			b.Choices = append(b.Choices, Choice{c, m.Action, m.Client, m.Action.IsFault()})
		}
	}
	return b
}
