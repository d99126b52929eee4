package grade

import (
	"fmt"

	"example.com/locklab/internal/course"
	"example.com/locklab/internal/course/shipped"
	"example.com/locklab/internal/show/term"
)

// MaxHints is how many hints each step and each puzzle has.
const MaxHints = 3

// LevelHints writes the first n hints for a step of a level. Steps count from 0.
func LevelHints(screen term.Screen, level course.Stage, step, n int) {
	title, command := fmt.Sprintf("Level %d: %s", level.Number, level.Goal), fmt.Sprintf("locklab hint --level %d", level.Number)
	if len(level.Steps) > 1 {
		title += fmt.Sprintf("\nStep %d of %d: %s", step+1, len(level.Steps), level.Steps[step].Goal)
	}
	if step > 0 {
		command += fmt.Sprint(" --step ", step+1)
	}
	writeHints(screen, title, level.Steps[step].Hints, n, command, level.Name+"/lock.go")
	if n == MaxHints && step+1 < len(level.Steps) {
		fmt.Fprintf(screen, "For the next step: locklab hint --level %d --step %d\n", level.Number, step+2)
	}
}

// RepairHints writes the first n hints for a puzzle or an application.
func RepairHints(screen term.Screen, name string, n int) {
	p, _ := course.FindPuzzle(name)
	if app, isApp := course.FindApp(name); isApp {
		p.About, p.Hints = app.About, app.Hints
	}
	writeHints(screen, name+": "+p.About, p.Hints, n, "locklab hint "+name, "exercises/answers/"+shipped.File(name))
}

func writeHints(screen term.Screen, title string, hints [MaxHints]string, n int, command, answer string) {
	fmt.Fprintln(screen, screen.Paint(term.Bold, title))
	for i, hint := range hints[:n] {
		fmt.Fprintf(screen, "\n%s\n", term.Wrap(fmt.Sprintf("Hint %d of %d. %s", i+1, len(hints), hint)))
	}
	if n < len(hints) {
		fmt.Fprintf(screen, "\nFor a stronger one: %s %d\n", command, n+1)
	} else {
		fmt.Fprintf(screen, "\nOne answer is in %s\n", answer)
	}
}
