package catalogue

import (
	"strings"
	"testing"

	"example.com/locklab/internal/lang"
	"github.com/stretchr/testify/assert"
)

func TestEachEntryIsWhole(t *testing.T) {
	seen := map[string]bool{}
	for _, e := range All() {
		assert.Regexp(t, `^[a-z]+(-[a-z]+)+$`, e.ID)
		assert.False(t, seen[e.ID], "two entries are called %s", e.ID)
		seen[e.ID] = true
		for _, sentence := range []string{e.Title, e.Harm, e.Fix} {
			assert.Regexp(t, `^\S.*\.$`, sentence, e.ID)
		}
		if e.Lesson != "" {
			page, _, _ := strings.Cut(e.Lesson, "#")
			assert.FileExists(t, "../../../"+page, e.ID)
		}
		if !e.Limit && e.ID != "check-never-fails" { // Only the user knows what their check should compare.
			assert.Len(t, e.Examples(), len(Languages), e.ID)
		}
	}
}

func TestAnExampleIsOnlyItsOwnLines(t *testing.T) {
	for _, example := range (Entry{Example: "renew"}).Examples() {
		assert.Contains(t, example.Code, "pexpire", example.Name)
		assert.NotContains(t, example.Code, "example", example.Name)
		assert.Regexp(t, `^\S(?s:.*)\S\n$`, example.Code, example.Name)
	}
}

func TestEachEntryHasChineseAndEachTranslationHasAnEntry(t *testing.T) {
	for _, e := range All() {
		translated := e.In(lang.Chinese)
		for _, sentence := range []string{translated.Title, translated.Harm, translated.Fix} {
			assert.Regexp(t, `。$`, sentence, "translate %s in entries/zh", e.ID)
		}
		assert.Equal(t, e, e.In(lang.English))
	}
	for id := range chinese() {
		_, found := Find(id)
		assert.True(t, found, "%s translates no entry", id)
	}
}
