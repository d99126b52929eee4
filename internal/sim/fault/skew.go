package fault

import (
	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/world"
)

var skew = Fault{
	Name: "skew", Strikes: Newcomer,
	About: "Before the client's first call: its wall clock is more than a TTL ahead of the others'.",
	Label: "set its clock ahead", Text: "its clock is ahead by more than the TTL",
	Excuses: event.SetOf(event.Unfair, event.WrongTTL, event.NeverGranted),

	Possible: func(*world.World, event.Move) bool { return true },
	Do:       func(w *world.World, _ event.Move) { w.AddProcess(w.Lapse()) },
}
