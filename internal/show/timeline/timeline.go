// Package timeline writes one run for a terminal.
package timeline

import (
	"fmt"
	"strings"

	"example.com/locklab/internal/show/term"
	"example.com/locklab/internal/sim/result"
	"example.com/locklab/internal/sim/scenario"
	"github.com/charmbracelet/x/ansi"
)

// Run writes what a scenario does to a lock, and its timeline.
func Run(screen term.Screen, lock string, s scenario.Scenario, r result.Result) {
	fmt.Fprintf(screen, "%s\n%s\n\n", screen.Paint(term.Bold, lock+" meets "+s.Name), s.Story)
	Timeline(screen, r)
}

// Timeline writes a run's timeline, in colour if the screen has it.
func Timeline(screen term.Screen, r result.Result) {
	fmt.Fprint(screen, result.Draw(r, painter(screen)))
}

// Rows is [Timeline] without the verdict.
func Rows(screen term.Screen, r result.Result) {
	fmt.Fprint(screen, result.DrawRows(r, painter(screen)))
}

func painter(screen term.Screen) func(result.Tone, string) string {
	styles := map[result.Tone]term.Style{result.Good: term.Green, result.Bad: term.Red, result.Fault: term.Yellow}
	return func(tone result.Tone, text string) string { return screen.Paint(styles[tone], text) }
}

// Heading writes a title across the screen.
func Heading(screen term.Screen, title string) {
	rule := strings.Repeat("═", max(term.Columns-ansi.StringWidth(title)-4, 0))
	fmt.Fprintf(screen, "%s\n\n", screen.Paint(term.Bold, "══ "+title+" "+rule))
}
