package main

import (
	"regexp"
	"strings"
	"testing"

	"example.com/locklab/internal/show/term"
	"example.com/locklab/internal/testkit/long"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	// staysAsItIs matches what is the same in each language: a locklab command, a Redis command, a line of
	// quoted code, and an error of Go's.
	staysAsItIs = regexp.MustCompile(
		`(?m)(locklab|go run) .*|\b[A-Z]{3,} [ -~]*|^\S+\.go:\d+.*\n {4}.*|context canceled`)

	// englishWords matches two words in a row. An ID or a name is one word, whatever joins its parts.
	englishWords = regexp.MustCompile(`(?:^|[^\w-])[A-Za-z][a-z]+ [a-z]{2,}(?:$|[^\w-])`)

	glossaryTerms = strings.NewReplacer("fencing token", "")
)

// assertChinese checks that output has no English sentence, and that it fits the screen.
func assertChinese(t *testing.T, output string) {
	t.Helper()
	require.Regexp(t, `\p{Han}`, output)
	prose := glossaryTerms.Replace(staysAsItIs.ReplaceAllString(output, ""))
	assert.Empty(t, englishWords.FindAllString(prose, -1), "English is left in:\n%s", output)
	assert.NotContains(t, output, "%!", "a translation does not fit its arguments")
	for line := range strings.SplitSeq(output, "\n") {
		if !strings.Contains(line, "v1.") { // A schedule stays in one piece.
			assert.LessOrEqual(t, ansi.StringWidth(line), term.Columns, line)
		}
	}
}

func TestChineseOutputHasNoEnglishSentence(t *testing.T) {
	t.Parallel()
	for _, line := range []string{
		"", "list", "matrix redlock", "run redlock split-vote", "replay 2 v1.A-try.A-send.A-crash.end",
		"compare 3 4 delete-after-expiry", "explore 2 --first", "explain",
		"explain check-never-fails", // It has no sample code, which is not translated.
	} {
		t.Run(line, func(t *testing.T) {
			got := typeIn(t, line+" --lang zh")
			require.Zero(t, got.code, got.stderr)
			assertChinese(t, got.stdout)
		})
	}
}

func TestChineseReportsHaveNoEnglishSentence(t *testing.T) {
	long.Only(t, "it audits a stage, and runs real processes")
	t.Run("audit", func(t *testing.T) { assertChinese(t, typeIn(t, "audit 3 --lang zh").stdout) })
	t.Run("test", func(t *testing.T) {
		got := onStage(t, "test --lang zh --scenario panic-in-work,failover,crash-holding", "4")
		assertChinese(t, got.stdout+got.stderr)
	})
}

func TestWideCharactersKeepTheLanesAligned(t *testing.T) {
	t.Parallel()
	columns := map[int]int{}
	for line := range strings.Lines(typeIn(t, "run 6 partition --lang zh").stdout) {
		if cells := strings.Split(line, "│"); len(cells) == 3 {
			columns[ansi.StringWidth(cells[0])]++
			columns[ansi.StringWidth(cells[0]+cells[1])]++
		}
	}
	assert.Len(t, columns, 2, "each of the two rules stands in one column")
}

func TestADiffIsExplainedInChineseAndItsCodeStays(t *testing.T) {
	t.Parallel()
	got := typeIn(t, "diff 5 --lang zh").stdout
	for _, want := range []string{"检查和删除一步完成", "releaseScript", "实际发出的命令", "现在通过", "panic 之后也释放"} {
		assert.Contains(t, got, want)
	}
}

func TestJSONIsTheSameInEachLanguage(t *testing.T) {
	t.Parallel()
	const line = "explore 1 --max-faults 0 --clients 1 --json"
	assert.Equal(t, typeIn(t, line), typeIn(t, line+" --lang zh"))
	assert.NotRegexp(t, `\p{Han}`, typeIn(t, "explore 2 --first --json --lang zh").stdout)
}
