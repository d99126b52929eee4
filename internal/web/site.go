package web

import (
	"errors"
	"io/fs"
	"sync"

	"example.com/locklab/docs"
	"example.com/locklab/failuresim"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/course/game"
	"example.com/locklab/internal/show/matrix"
	"example.com/locklab/internal/show/source"
)

// A site is all that the page knows without a server. assets/js/types.d.ts
// describes it to the front end.
type site struct {
	Live bool  `json:"live"`           // the game can be played
	Wasm *wasm `json:"wasm,omitempty"` // plays it, if no server does

	Legend    string                         `json:"legend"`
	Meanings  map[failuresim.Property]string `json:"meanings"`
	Scenarios []failuresim.Scenario          `json:"scenarios"`
	Levels    []game.Level                   `json:"levels"`
	FreePlay  []game.Level                   `json:"freePlay"`
	Reading   []string                       `json:"reading"` // the pages of the course, besides the lessons
	Stages    []stage                        `json:"stages"`
	Redlock   stage                          `json:"redlock"`
	Prodlock  stage                          `json:"prodlock"`
	*manual
	*code
}

type stage struct {
	ID        string                `json:"id"`
	Number    int                   `json:"number"`         // 0 for Redlock and prodlock
	Base      int                   `json:"base,omitempty"` // the stage that those start from
	Name      string                `json:"name"`
	Idea      string                `json:"idea"`
	Scenarios []failuresim.Scenario `json:"scenarios"`
	Runs      map[string]*run       `json:"runs"` // by scenario
}

var meanings = map[failuresim.Property]string{
	failuresim.Deadlock:      "nobody can ever have the lock again",
	failuresim.ForeignDelete: "one client deletes another's lock",
	failuresim.Overlap:       "two clients work at once",
	failuresim.LostUpdate:    "one item is sold twice",
	failuresim.LateRelease:   "the lock stays taken after every call has ended",
	failuresim.Unfair:        "a newcomer overtakes a client that waits",
}

// builtSite is not live. A caller that changes it works on a copy.
var builtSite = sync.OnceValues(func() (site, error) {
	s := site{
		Legend: matrix.Legend, Meanings: meanings, Scenarios: failuresim.Scenarios(),
		Levels: game.Levels(), FreePlay: game.FreePlay(), code: newCode(),
	}
	locks, errs := make([]stage, len(game.Locks)), make([]error, len(game.Locks))
	var running sync.WaitGroup
	var lessons []string
	for i, st := range game.Locks {
		lessons = append(lessons, st.Name+"/README.md")
		running.Go(func() { locks[i], errs[i] = newStage(st) })
		for _, f := range source.Files(st.Name) {
			s.addFile(st.Name+"/"+f.Name, f.Text)
		}
	}
	running.Wait()
	if err := errors.Join(errs...); err != nil {
		return s, err
	}
	n := len(course.Stages)
	s.Stages, s.Redlock, s.Prodlock = locks[:n], locks[n], locks[n+1]
	for _, lock := range locks {
		lock.pair(s.Stages)
	}

	for i, st := range course.Stages {
		for _, later := range course.Stages[i+1:] {
			s.addDiff(st, later)
		}
	}
	base, _ := course.Redlock.Before()
	s.addDiff(base, course.Redlock)
	withWait, _ := source.Read("internal/course/wait.go")
	s.addFile("course/wait.go", withWait) // as a trace names it
	for _, p := range course.Puzzles {
		s.addFile(p.File(), p.Source())
	}

	reading, err := fs.Glob(docs.Files, "course/*.md")
	if err != nil {
		return s, err
	}
	for _, page := range reading {
		s.Reading = append(s.Reading, "docs/"+page)
	}
	s.manual, err = newManual(s.code, readBuiltIn, append(lessons, s.Reading...)...)
	return s, err
})

func newStage(st course.Stage) (_ stage, err error) {
	runs, lock := map[string]*run{}, st.Sim()
	for _, which := range st.Scenarios() {
		if runs[which.Name], err = newRun(st, lock, which); err != nil {
			return stage{}, err
		}
	}
	return stage{st.ID(), st.Number, st.Base, st.Name, st.Idea, st.Scenarios(), runs}, nil
}
