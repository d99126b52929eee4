package course

import "example.com/locklab/internal/sim/event"

// levels are the steps of each stage's level.
var levels = [][]Step{
	{{
		Name: "take",
		Trials: []Trial{
			keeps(event.NeverGranted, event.Overlap, event.LostUpdate, event.ForeignDelete, event.LateRelease, event.Deadlock),
			{Script: "says-busy"}, {Script: "keeps-keys-apart"}, {Script: "passes-errors-on"},
			keeps(event.NeverGranted, event.Overlap).onASecondCall(),
			keeps(event.Overlap).onANestedCall(),
		},
	}},
	{{
		Name:   "expire",
		Trials: []Trial{{Scenario: "crash-holding"}, {Script: "recovers-in-time"}},
	}},
	{{
		Name:   "one-command",
		Trials: []Trial{{Scenario: "crash-after-setnx"}, keeps(event.Deadlock, event.Overlap, event.LostUpdate).under("crash")},
	}},
	{{
		Name: "sign",
		Trials: []Trial{
			{Scenario: "delete-after-expiry"}, keeps(event.ForeignDelete, event.Deadlock).under("slow"),
			{Script: "spares-the-next-holder"}, {Script: "can-be-shared"}, {Script: "reports-a-loss"},
		},
	}},
	{{
		Name: "script",
		Trials: []Trial{
			{Scenario: "check-then-delete"}, {Scenario: "panic-in-work"},
			keeps(event.ForeignDelete, event.Deadlock).under("stall"),
			keeps(event.LateRelease, event.Deadlock).under("panic"),
			keeps(event.LateRelease, event.Deadlock, event.ForeignDelete).under("cancel"),
		},
	}},
	{{
		Name:   "renew",
		Trials: []Trial{{Scenario: "long-work"}, {Script: "outlasts-the-ttl"}, {Script: "renews-by-one-ttl"}},
	}, {
		Name: "stop",
		Trials: []Trial{
			{Script: "leaves-nothing-running"},
			keeps(event.Overlap, event.LostUpdate, event.LateRelease).under("slow"),
			keeps(event.Overlap).under("slow").onASecondCall(),
		},
	}, {
		Name:   "own-key",
		Trials: []Trial{keeps(event.ForeignRenew, event.ForeignDelete).under("stall")},
	}, {
		Name:   "tell",
		Trials: []Trial{{Script: "tells-the-work"}},
	}, {
		Name: "alarm",
		Trials: []Trial{
			{Scenario: "partition"}, keeps(event.Overlap).under("stall"),
			keeps(event.Overlap, event.ForeignDelete, event.Deadlock).under("partition"),
		},
	}},
	{{
		Name: "token",
		Trials: []Trial{
			{Scenario: "pause"}, {Script: "keeps-every-digit"}, keeps(event.LockedOut),
			keeps(event.LostUpdate, event.LockedOut).under("stall"),
			keeps(event.LostUpdate, event.LockedOut).under("partition"),
		},
	}, {
		Name:   "clock",
		Trials: []Trial{{Scenario: "failover"}, keeps(event.LostUpdate, event.LockedOut, event.ForeignDelete, event.Deadlock).under("failover")},
	}, {
		Name:   "resend",
		Trials: []Trial{{Scenario: "lost-reply"}, keeps(event.LateRelease, event.LostUpdate, event.LockedOut, event.Overlap).under("lost-reply")},
	}},
	{{
		Name:   "line",
		Trials: []Trial{{Scenario: "queue-jump"}, {Script: "keeps-its-place"}},
	}, {
		Name:   "leave",
		Trials: []Trial{keeps(event.LateRelease, event.Deadlock).under("cancel").inLine()},
	}, {
		Name: "place",
		Trials: []Trial{
			keeps(event.Deadlock).under("crash").inLine(),
			keeps(event.Unfair, event.Overlap, event.LostUpdate).under("slow").inLine(),
		},
	}},
}
