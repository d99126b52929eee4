package grade

import (
	"fmt"
	"io/fs"

	"example.com/locklab/failuresim"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/show/term"
	"example.com/locklab/internal/show/timeline"
	"example.com/locklab/internal/sim"
	"example.com/locklab/internal/sim/result"
)

// A report tells the learner how an exercise is going.
type report struct {
	term.Screen
	exercise string
	checkout fs.FS // to quote the code from
}

// check grades the exercise. It returns the failure that it has shown, if any,
// and reports whether the exercise is done.
func (r report) check(e *exam) (shown *failure, done bool) {
	if p, ok := course.FindPuzzle(r.exercise); ok {
		f := r.checkRepair(e, p)
		return f, f == nil
	}
	if app, ok := course.FindApp(r.exercise); ok {
		f := r.checkApp(e, app)
		return f, f == nil
	}
	return r.checkLevels(e)
}

// checkLevels grades every level, so that one that breaks does not hide those that hold.
func (r report) checkLevels(e *exam) (shown *failure, done bool) {
	var next grade
	passed := 0
	for _, stage := range course.Stages {
		switch g := e.level(stage); {
		case g.failure == nil:
			passed++
			r.level(term.Green, "✓", stage)
		case next.failure == nil:
			next = g
			r.level(term.Red, "✗", stage)
			r.steps(g)
		default:
			r.level(term.Dim, "·", stage)
		}
	}
	if next.failure == nil {
		r.say(term.Green, "\nAll %d levels passed. The searches had one fault at most, so this is no proof. For more, run: locklab audit mylock", passed)
		return nil, true
	}
	if done = next.Number > course.Core; done {
		r.say(term.Green, "\nThe core course is passed. The rest is for going further.")
	}
	r.say(term.Bold, "\n%d of %d levels passed. To beat next, for level %d:", passed, len(course.Stages), next.Number)
	r.failure(next.failure, "")
	return next.failure, done
}

// checkLevel grades one level.
func (r report) checkLevel(e *exam, stage course.Stage) *failure {
	g := e.level(stage)
	if g.failure == nil {
		r.level(term.Green, "✓", stage)
		return nil
	}
	r.level(term.Red, "✗", stage)
	r.steps(g)
	fmt.Fprintln(r)
	flags := fmt.Sprint(" --level ", stage.Number)
	if g.step > 0 {
		flags += fmt.Sprint(" --step ", g.step+1)
	}
	r.failure(g.failure, flags)
	return g.failure
}

func (r report) level(style term.Style, mark string, stage course.Stage) {
	further := ""
	if stage.Number > course.Core {
		further = " (going further)"
	}
	r.say(style, "%s Level %d  %s%s", mark, stage.Number, stage.Goal, further)
}

func (r report) steps(g grade) {
	for i, step := range g.Steps {
		switch {
		case len(g.Steps) == 1:
		case i < g.step:
			r.say(term.Green, "    ✓ step %d  %s", i+1, step.Goal)
		case i == g.step:
			r.say(term.Red, "    ✗ step %d  %s", i+1, step.Goal)
		default:
			r.say(term.Dim, "    · step %d  %s", i+1, step.Goal)
		}
	}
}

func (r report) checkRepair(e *exam, p course.Puzzle) *failure {
	if f := e.flaw(p); f != nil {
		r.say(term.Bold, "✗ %s is not repaired yet.", p.Name)
		r.failure(f, "")
		return f
	}
	r.say(term.Green, "✓ The search finds no %s with one fault (%s).", p.Breaks, p.Fault)
	if g := e.climb(p.Level); g.failure != nil {
		r.say(term.Bold, "✗ But %s fails level %d: %s.", p.Name, g.Number, g.Goal)
		r.failure(g.failure, "")
		return g.failure
	}
	r.say(term.Green, "✓ It also passes levels 1 to %d, so %s is repaired.", p.Level, p.Name)
	return nil
}

// failure shows a counterexample, and how to go on. HintFlags follow "locklab hint".
func (r report) failure(f *failure, hintFlags string) {
	fmt.Fprintln(r, term.Wrap(f.story))
	if len(f.run.Moves) > 0 || f.run.Err != nil {
		fmt.Fprintln(r)
		r.run(f.run, f.verdict)
	}
	name := " " + r.exercise
	if r.exercise == course.MyLock {
		name = "" // the default
	}
	fmt.Fprintf(r, "\nFor a hint: locklab hint%s%s\n", name, hintFlags)
	if len(f.run.Moves) > 0 && !f.altered {
		fmt.Fprintf(r, "To see this run again:\nlocklab check%s --replay %s\n", name, sim.Format(f.run.Moves))
	}
}

// run writes a timeline, and then its cause or else each line of the lock that took part.
func (r report) run(run sim.Run, verdict string) {
	if _, isApp := course.FindApp(r.exercise); isApp {
		run.Events = appEvents(run.Events)
	}
	result := result.Of(run)
	if verdict != "" {
		result.Outcome, result.Summary, result.Unfinished = failuresim.Broken, verdict+run.EqualIDs(), false
	}
	timeline.Timeline(r.Screen, result)

	why := causeOf(run)
	if why.advice == "" || result.OK() || r.exercise != course.MyLock && !why.isSlip {
		timeline.Sources(r.Screen, r.checkout, result.Trace)
		return
	}
	r.say(term.Yellow, "\n%s", why.advice)
	timeline.Quote(r.Screen, r.checkout, why.source, "")
}

func (r report) say(style term.Style, format string, args ...any) {
	fmt.Fprintln(r, r.Paint(style, term.Wrap(fmt.Sprintf(format, args...))))
}
