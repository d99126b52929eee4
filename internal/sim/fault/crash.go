package fault

import (
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/world"
)

var crash = Fault{
	Name: "crash", Strikes: Process,
	About: "Nothing more from A reaches Redis or the shop: no deferred release, no renewal.",
	Label: "crash", Text: "crashes",
	Excuses: event.SetOf(event.LateRelease),
	Kills:   true,

	Possible: func(w *world.World, m event.Move) bool { return w.Active(m.Client) },
	Do:       func(w *world.World, m event.Move) { w.Kill(m.Client) },
}
