package sim

import (
	"cmp"

	"example.com/locklab/internal/judge"
	"example.com/locklab/internal/lang"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/sim/process"
	"example.com/locklab/internal/sim/words"
	"example.com/locklab/internal/sim/world"
	"example.com/locklab/internal/story"
)

// A Run is all that came of some moves.
type Run struct {
	words.Log
	Moves []model.Move
	Next  []Choice

	Asked      model.Property // The question of its scenario, if it has one.
	NotALock   judge.Reason   // Why the code is not a lock, if it is not.
	Unfinished bool           // More may yet come of what has happened.
	CutShort   error          // Why the script could not be played to its end.
	Err        error          // How the lock misbehaved.
	Varies     error          // A step that differs from play to play, if [Engine.Sample] has seen one.

	steps []*process.Step
}

// Verdict has the judge decide the run.
func (r Run) Verdict() judge.Verdict {
	return judge.Decide(r.Events, judge.Question{
		Asked:    r.Asked,
		TTL:      r.TTL,
		NotALock: r.NotALock,
		Failed:   r.Err != nil,
		CutShort: r.CutShort != nil,
	})
}

// Say puts the run's verdict in words.
func (r Run) Say(v judge.Verdict) (summary, note string) {
	if r.NotALock != 0 && r.NotALock != v.Reason {
		note = r.Log.Say(judge.Verdict{Reason: r.NotALock}, r.Asked)
	} else if r.Asked != "" && v.Outcome() == judge.Held {
		note = r.WhatElseBroke(r.Asked)
	}
	if r.Varies != nil && v.Outcome() == judge.Held {
		difference := r.sentenceOf(r.Varies)
		note = r.Lang.Paragraph(note, r.Lang.Sprintf("This is the worst of %d plays.", manyPlays), difference)
	}
	switch v.Reason {
	case judge.Misbehaved:
		return r.sentenceOf(r.Err), note
	case judge.CutShort:
		return r.sentenceOf(r.CutShort), note
	}
	return r.Log.Say(v, r.Asked), note
}

func (r Run) sentenceOf(err error) string { return r.Lang.Sentence(words.Error(r.Lang, err)) }

// In returns the run with its sentences in another language.
func (r Run) In(language lang.Language) Run {
	r.Lang = language
	return r
}

// A Choice is a move that is possible now.
type Choice struct {
	Move   model.Move
	About  words.Subject // What the move would act on.
	Source model.Source
}

// Direct makes a run of the moves that script picks.
func (l *Engine) Direct(script func(*story.Director)) Run { return l.direct(nil, script) }

// direct is Direct for a script that is known to make the planned moves.
func (l *Engine) direct(planned []model.Move, script func(*story.Director)) Run {
	if err := l.Traits().Err; err != nil {
		return failedRun(err)
	}
	run := l.once(planned, script)
	run.NotALock = l.Traits().NotALock
	return run
}

func failedRun(err error) Run { return Run{Log: words.Log{TTL: model.DefaultTTL}, Err: err} }

func (l *Engine) once(planned []model.Move, script func(*story.Director)) (run Run) {
	run.Log = words.Log{TTL: model.DefaultTTL, Named: l.IDs.Named}

	var server RealServer
	if l.openReal != nil {
		server, run.Err = l.openReal()
		if run.Err != nil {
			return run
		}
		defer func() { run.Err = cmp.Or(run.Err, server.Close()) }()
	}

	d := &driver{judge: judge.New(model.DefaultTTL), run: &run}
	if needsOwnClocks(planned) {
		d.world = world.New(&l.Shared, process.NewRecorded(&l.Program, 0), key, server)
		defer func() { run.Err = cmp.Or(run.Err, d.world.Suspend()) }()
	} else {
		runner := process.NewLive(&l.Program, 0)
		d.world = world.New(&l.Shared, runner, key, server)
		defer func() { run.Err, run.steps = cmp.Or(run.Err, runner.Close()), runner.Steps }()
	}

	d.world.Listen(d.record)
	d.open()
	run.CutShort = story.Follow(d, script)
	run.TTL, run.Err, run.Unfinished = d.world.TTL(), d.world.Err(), d.world.Unfinished()
	for _, m := range possible(d.world, model.Faults) {
		run.Next = append(run.Next, d.choice(m))
	}
	return run
}
