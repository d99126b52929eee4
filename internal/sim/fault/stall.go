package fault

import (
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/world"
)

var stall = Fault{
	Name: "stall", Strikes: Process,
	About: "Its commands, messages and work are held. Its timers still fire.",
	Label: "stall", Text: "stalls", Healed: "resumes",
	Excuses:    event.SetOf(event.LateRelease),
	OnlyDelays: true,

	Possible: func(w *world.World, m event.Move) bool { return w.Active(m.Client) && !w.Status(m.Client).Troubled },
	Do:       func(w *world.World, m event.Move) { w.Stall(m.Client, true) },
	Heal: func(w *world.World, t world.Trouble) {
		w.Stall(t.Client, false)
		w.ReleaseHeld(t.Client, 0)
	},
}
