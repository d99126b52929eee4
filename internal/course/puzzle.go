package course

import (
	"slices"
	"strings"

	"example.com/locklab/failuresim"
	"example.com/locklab/internal/course/shipped"
	"example.com/locklab/internal/course/shop"
	"example.com/locklab/internal/sim/event"
)

// Puzzles are the locks of "spot the bug", and Apps the exercises of "use a lock".
// The easiest come first.
var Puzzles, Apps = readExercises()

func readExercises() ([]Puzzle, []App) {
	var all struct {
		Puzzles []Puzzle
		Apps    []App
	}
	read("exercises.yaml", &all)
	for i := range all.Puzzles {
		p := &all.Puzzles[i]
		p.About, p.Cause, p.Hints = english.Say(p.Name+".about"), english.Say(p.Name+".cause"), english.Hints(p.Name)
	}
	for i := range all.Apps {
		a := &all.Apps[i]
		a.About, a.Hints = english.Say(a.Name+".about"), english.Hints(a.Name)
	}
	return all.Puzzles, all.Apps
}

// A Puzzle is a lock that passes a stress test, and has one flaw.
type Puzzle struct {
	Name  string // of its folder in exercises/
	About string // what the lock is, in words that give nothing away

	// The flaw lets Fault break a property. A repair must keep that property, and
	// Also if there is one, and reach a level of "build your own".
	Fault        event.Action
	Breaks, Also event.Property
	Level        int

	Line  string // a piece of the faulty line
	Cause string
	Hints [3]string // from a nudge to the repair
}

// New returns the lock as it was shipped.
func (p Puzzle) New() failuresim.Factory { return shipped.Locks[p.Name] }

// File names the puzzle's source as [failuresim.Source] does.
func (p Puzzle) File() string { return shipped.File(p.Name) }

// Source returns the code of the lock that New returns.
func (p Puzzle) Source() string { return shipped.Text(p.Name) }

// FaultyLine returns the number of the line that has the flaw.
func (p Puzzle) FaultyLine() int {
	return 1 + slices.IndexFunc(strings.Split(p.Source(), "\n"), func(line string) bool { return strings.Contains(line, p.Line) })
}

// FindPuzzle returns the puzzle of that name.
func FindPuzzle(name string) (Puzzle, bool) {
	i := slices.IndexFunc(Puzzles, func(p Puzzle) bool { return p.Name == name })
	if i < 0 {
		return Puzzle{}, false
	}
	return Puzzles[i], true
}

// An App is an application that uses a sound lock wrongly.
type App struct {
	Name, About string // as in [Puzzle]
	shop.Day
	Stalls bool // the search may hold a process up for longer than the TTL
	Hints  [3]string
}

// FindApp returns the application of that name.
func FindApp(name string) (App, bool) {
	i := slices.IndexFunc(Apps, func(a App) bool { return a.Name == name })
	if i < 0 {
		return App{}, false
	}
	return Apps[i], true
}

// MyLock names the exercise that starts from no lock at all.
const MyLock = "mylock"

// Exercises returns the names of the folders that a learner edits.
func Exercises() []string {
	names := []string{MyLock}
	for _, p := range Puzzles {
		names = append(names, p.Name)
	}
	for _, a := range Apps {
		names = append(names, a.Name)
	}
	return names
}
