package project

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"example.com/locklab/internal/course"
	"example.com/locklab/internal/course/checkout"
	"example.com/locklab/internal/show/term"
	"example.com/locklab/internal/testkit/long"
	"example.com/locklab/internal/testkit/redistest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// An attempt is the lock that the hints build up to a level, with some text replaced.
type attempt struct {
	level   int
	changes map[course.Code][]string // pairs of old and new

	fails int    // the level, or 0 for none
	says  string // a pattern
}

var attempts = map[string]attempt{
	"reports busy when Redis fails": {3, map[course.Code][]string{
		course.Java: {`if (!redis.opsForValue().setIfAbsent(key, "1", ttl)) return false;`,
			`try { if (!redis.opsForValue().setIfAbsent(key, "1", ttl)) return false; } catch (RuntimeException e) { return false; }`},
		course.Python: {`if not self.redis.set(key, "1", nx=True, px=self.ttl_ms):`,
			"try:\n            ok = self.redis.set(key, \"1\", nx=True, px=self.ttl_ms)\n        except Exception:\n            ok = False\n        if not ok:"},
		course.Node: {`"NX")`, `"NX").catch(() => null)`},
	}, 1, `though nobody holds the lock`},

	"has no TTL, and deletes the key when refused": {1, map[course.Code][]string{
		course.Java:   {"return false;", "{ redis.delete(key); return false; }"},
		course.Python: {"    return False\n", "    self.redis.delete(key)\n            return False\n"},
		course.Node:   {"return false;", "{ await this.redis.del(key); return false; }"},
	}, 1, `^[^✓]*foreign-delete[^✓]*$`},

	"has one id for the object": {4, map[course.Code][]string{
		course.Java:   {"    String id = UUID.randomUUID().toString();\n", "", "  private final Duration", "  private final String id = UUID.randomUUID().toString();\n  private final Duration"},
		course.Python: {"call_id = str(uuid.uuid4())", "call_id = self.id", "self.ttl_ms = ttl_ms", "self.id, self.ttl_ms = str(uuid.uuid4()), ttl_ms"},
		course.Node:   {"const id = crypto.randomUUID();", "const id = (this.id ??= crypto.randomUUID());"},
	}, 4, `An id must belong to one call`},

	"renews by whole seconds": {6, map[course.Code][]string{
		course.Java:   {"'pexpire'", "'expire'", "ttl.toMillis()", "ttl.toSeconds()"},
		course.Python: {"'pexpire'", "'expire'", "call_id, self.ttl_ms)", "call_id, self.ttl_ms // 1000)"},
		course.Node:   {"'pexpire'", "'expire'", "id, this.ttlMs)", "id, Math.floor(this.ttlMs / 1000))"},
	}, 6, `whole seconds`},

	"tells someone other than the work": {6, map[course.Code][]string{
		course.Java:   {"worker.interrupt()", "Thread.currentThread().interrupt()"},
		course.Python: {"work(lost)", "work(threading.Event())"},
		course.Node:   {"work(lost.signal)", "work()"},
	}, 6, `The lock must cancel the work`},

	"counts its first alarm from the acquire's reply": {6, map[course.Code][]string{
		course.Java:   {"watchdog.setAlarm(sent)", "watchdog.setAlarm(System.nanoTime())"},
		course.Python: {"        ended = threading.Event()\n", "        confirmed = time.monotonic()\n        ended = threading.Event()\n"},
		course.Node:   {"    const lost =", "    confirmed = performance.now();\n    const lost ="},
	}, 6, `Count from just before the acquire is sent`},

	"gives up at a failed renewal, and has no alarm": {6, map[course.Code][]string{
		course.Java:   {"alarm = timers.schedule(this::lose, left, NANOSECONDS);", "", "// A failure is not a loss.", "lose(); //"},
		course.Python: {"        threading.Thread(target=alarm, daemon=True).start()\n", "", "continue  # a failure is not a loss", "ours = False"},
		course.Node:   {"else lost.abort();", "", "// A failure is not a loss.", "lost.abort(); //"},
	}, 6, `the lock needs its own timer`},

	"prints with no end of line": {1, map[course.Code][]string{
		course.Java:   {"if (!redis.", "System.out.print(\"trying\"); if (!redis."},
		course.Python: {"if not self.redis.", "print(\"trying\", end=\"\")\n        if not self.redis."},
		course.Node:   {"if (!", "process.stdout.write(\"trying\"); if (!"},
	}, 2, `✓ Level 1`},

	"has its alarm at two thirds of the TTL": {6, map[course.Code][]string{
		course.Java:   {"* 9 / 10", "* 2 / 3"},
		course.Python: {"* 0.9", "* 2 / 3"},
		course.Node:   {"* 0.9", "* 2 / 3"},
	}, 0, ``},
}

func (a attempt) text(t *testing.T, code course.Code) string {
	text, err := code.Build(code.Starter(course.MyLock), course.StepsTo(a.level))
	require.NoError(t, err)
	for pairs := a.changes[code]; len(pairs) > 0; pairs = pairs[2:] {
		require.Equal(t, 1, strings.Count(text, pairs[0]), "%q in:\n%s", pairs[0], text)
		text = strings.Replace(text, pairs[0], pairs[1], 1)
	}
	return text
}

func TestEachAttemptIsWrittenInEachLanguage(t *testing.T) {
	for name, a := range attempts {
		for _, code := range course.Projects {
			assert.NotEqual(t, attempt{level: a.level}.text(t, code), a.text(t, code), "%s in %s", name, code)
		}
	}
}

// A grader returns what check says of a lock, on one line.
type grader func(t *testing.T, text string) (string, error)

func newGrader(t *testing.T, code course.Code) grader {
	if _, err := exec.LookPath(toolsOf[code].probe[0]); err != nil {
		redistest.Missing(t, toolsOf[code].probe[0])
	}
	fetched := t.TempDir()
	require.NoError(t, Fetch(t.Context(), code, code.Words(""), fetched))
	return func(t *testing.T, text string) (string, error) {
		c := newProject(t, code)
		require.NoError(t, install(fetched, libraries(c)))
		asOnWindows := "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
		require.NoError(t, os.WriteFile(c.Path(code.File(course.MyLock)), []byte(asOnWindows), 0o666))

		var out strings.Builder
		screen := term.Screen{Writer: &out}
		_, err := Run(context.Background(), c, checkout.Request{}, screen, screen)
		t.Log("\n" + out.String())
		assert.NotRegexp(t, `locklab\.Err|TryDo|ctx|goroutine`, out.String(), "those are words of Go")
		return strings.Join(strings.Fields(out.String()), " "), err
	}
}

func TestGradingInEachLanguage(t *testing.T) {
	long.Only(t, "it needs three runtimes, and takes minutes")
	all := map[string]attempt{}
	for level := range course.Core + 1 {
		all[fmt.Sprint("is reset to level ", level)] = attempt{level: level, fails: (level + 1) % (course.Core + 1)}
	}
	for name, a := range attempts {
		all[name] = a
	}
	for _, code := range course.Projects {
		t.Run(string(code), func(t *testing.T) {
			grade := newGrader(t, code)
			for name, a := range all {
				t.Run("a lock that "+name, func(t *testing.T) {
					t.Parallel()
					said, err := grade(t, a.text(t, code))
					if a.fails == 0 {
						assert.NoError(t, err)
						return
					}
					assert.ErrorIs(t, err, checkout.ErrFailed)
					assert.Contains(t, said, fmt.Sprint("✗ Level ", a.fails))
					assert.Regexp(t, a.says, said)
				})
			}
			t.Run("a lock that does not compile", func(t *testing.T) {
				_, err := grade(t, code.Starter(course.MyLock)+")\n")
				var bad *checkout.CompileError
				require.ErrorAs(t, err, &bad)
				assert.Regexp(t, `(?i)mylock\.\w+(:|", line )\d+`, bad.Output)
				assert.Less(t, strings.Count(bad.Output, "\n"), 10, bad.Output)
			})
		})
	}
}
