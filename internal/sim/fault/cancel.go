package fault

import (
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/world"
)

var cancel = Fault{
	Name: "cancel", Strikes: Call,
	About: "Its caller cancels the context.",
	Label: "cancel the context", Text: "its caller cancels",

	Possible: func(w *world.World, m event.Move) bool {
		s := w.Status(m.Client)
		return s.Calling && !s.Cancelled && !s.Stalled
	},
	Do: func(w *world.World, m event.Move) { w.Cancel(m.Client) },
}
