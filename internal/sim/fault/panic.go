package fault

import (
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/world"
)

var panics = Fault{
	Name: "panic", Strikes: Call,
	About: "Its work panics, and the process recovers.",
	Label: "panic in the work", Text: "its work panics",

	Possible: func(w *world.World, m event.Move) bool {
		s := w.Status(m.Client)
		return s.Working && !s.Nested && !s.Stalled
	},
	Do: func(w *world.World, m event.Move) { w.Panic(m.Client) },
}
