package proof_test

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/locklab/internal/course"
	"example.com/locklab/internal/course/checkout"
	"github.com/stretchr/testify/assert"
)

// A subject is an answer that is mutated: the lock of a level, or the repair of an exercise.
type subject struct {
	name   string
	answer solution
	level  int    // of mylock
	before string // the lock of the level before, whose lines have had their turn
}

func (s subject) isNew(code string) bool { return !strings.Contains(s.before, code) }

func subjects() (all []subject) {
	for n := 1; n <= len(course.Levels); n++ {
		all = append(all, subject{fmt.Sprint("level-", n), level(n), n, level(n - 1).text})
	}
	for _, name := range course.Exercises()[1:] {
		all = append(all, subject{name: name, answer: answer(name)})
	}
	return all
}

// sampleSize is how many mutants a long run takes, unless LOCKLAB_MUTANTS has a pattern for the subjects.
const sampleSize = 24

var chosen = sync.OnceValue(func() (all []mutant) {
	pattern := os.Getenv("LOCKLAB_MUTANTS")
	for _, s := range subjects() {
		if pattern == "" && long && s.level <= course.Core || pattern != "" && regexp.MustCompile(pattern).MatchString(s.name) {
			all = append(all, mutate(s)...)
		}
	}
	if pattern != "" {
		return all
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:min(sampleSize, len(all))]
})

func mutantSolutions() (all []solution) {
	for _, m := range chosen() {
		all = append(all, m.solution)
	}
	return all
}

// Each mutant is labelled by the oracle, and then graded. Either may crash on it, so each has a process.
func TestEveryHarmfulMutantIsRefusedAndEveryHarmlessOnePasses(t *testing.T) {
	if len(chosen()) == 0 {
		t.Skip("set LOCKLAB_LONG=1 for a sample, or LOCKLAB_MUTANTS=. for all")
	}
	var mu sync.Mutex
	counts := map[string]int{}
	t.Cleanup(func() { t.Log(counts) })
	limits := map[string]func() string{}
	for _, m := range chosen() {
		if compiled[m.id()] == nil {
			continue
		}
		limits[m.of.name] = sync.OnceValue(func() string {
			known := inChild(t, "oracle", m.of.answer, m.of.level, "")
			t.Logf("the limits of the answer to %s:\n%s", m.of.name, known)
			return known
		})
		t.Run(m.of.name+"/"+m.id(), func(t *testing.T) {
			t.Parallel()
			harm := inChild(t, "oracle", m.solution, m.of.level, "known: "+limits[m.of.name]())
			refusal := inChild(t, "grader", m.solution, m.of.level, "")
			label := map[bool]string{true: "harmless", false: "harmful"}[harm == ""] + " and " + map[bool]string{true: "passed", false: "refused"}[refusal == ""]
			t.Logf("%s: %s\n%s\n%s", label, m.change, harm, refusal)
			mu.Lock()
			defer mu.Unlock()
			counts[label]++
			assert.Equal(t, harm == "", refusal == "", label)
		})
	}
}

const childMark = "\nthe child says:\n"

// inChild returns what the judge has against a solution, or "".
func inChild(t *testing.T, judge string, s solution, level int, known string) string {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, os.Args[0], "-test.run=^TestAsAChild$")
	cmd.Env = append(cmd.Environ(), fmt.Sprint("LOCKLAB_CHILD=", judge, " ", s.exercise, " ", level), "LOCKLAB_CHILD_KNOWS="+known)
	cmd.Stdin = strings.NewReader(s.text)
	out, err := cmd.CombinedOutput()
	if _, said, finished := strings.Cut(string(out), childMark); finished {
		said, _, _ = strings.Cut(said, childMark)
		return said
	}
	assert.NoError(t, ctx.Err())
	return fmt.Sprintf("it ends the program (%v): %.200s", err, out)
}

func TestAsAChild(t *testing.T) {
	var judge, against string
	var s solution
	var level int
	if _, err := fmt.Sscan(os.Getenv("LOCKLAB_CHILD"), &judge, &s.exercise, &level); err != nil {
		t.Skip("the test of the mutants runs this one")
	}
	s.text = string(must(io.ReadAll(os.Stdin)))
	if judge == "oracle" {
		known, isMutant := strings.CutPrefix(os.Getenv("LOCKLAB_CHILD_KNOWS"), "known: ")
		against = strings.Join(newHarms(t, s, level, strings.Split(known, "\n"), isMutant), "\n")
	} else if text, done := s.check(t, checkout.Request{Level: level}); !done {
		against = text
	}
	fmt.Print(childMark, against, childMark)
}

// newHarms returns the harms that the oracle sees, and that are not known. An answer has
// the limits of its stage, and they are no fault of its mutants. To be sure of seeing all
// of them, it gets more histories than a mutant does, which stops at its first new harm.
func newHarms(t *testing.T, s solution, level int, known []string, isMutant bool) (found []string) {
	histories := 60
	if !isMutant {
		histories *= 5
	}
	for seed := range histories {
		for _, harm := range oracle(t, s, level, uint64(seed)) {
			if !slices.Contains(known, harm) && !slices.Contains(found, harm) {
				found = append(found, harm)
			}
		}
		if isMutant && found != nil {
			break
		}
	}
	return found
}
