package result

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/locklab/internal/sim/words"
	"github.com/charmbracelet/x/ansi"
)

const (
	screenWidth = 80
	timeWidth   = 4
)

// Timeline draws the run in 80 columns, with lanes for A, Redis and the other
// clients, and ends with the verdict. "!!" marks a fault and "✗" the damage.
// Of several servers, each shows whose key it holds, "·" for none or "x" if it is down.
func (r Result) Timeline() string { return Draw(r, func(_ Tone, text string) string { return text }) }

// A Tone says what a part of a timeline is, for a screen that has colours.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Good
	Bad
	Fault
)

// Draw is [Result.Timeline], with each piece of text passed through paint.
func Draw(r Result, paint func(Tone, string) string) string {
	t := table{paint: paint}
	t.WriteString(DrawRows(r, paint))
	if t.tone = Bad; r.Unfinished {
		t.tone = Plain
	} else if r.OK() {
		t.tone = Good
	}
	for _, paragraph := range []string{r.Verdict(), r.Note} {
		if paragraph != "" {
			t.WriteString(strings.Join(t.wrap(paragraph, screenWidth), "\n") + "\n")
		}
		t.tone = Plain
	}
	return t.String()
}

// DrawRows is [Draw] without the verdict.
func DrawRows(r Result, paint func(Tone, string) string) string {
	t := table{paint: paint}
	if events := r.Shown(); len(events) > 0 {
		t.start(r, events)
		for _, e := range events {
			t.event(e)
		}
		t.WriteString("\n")
	}
	return t.String()
}

type table struct {
	strings.Builder
	paint                           func(Tone, string) string
	tone                            Tone // of the row that is being drawn
	TTL                             time.Duration
	others                          []string
	timeWidth, laneWidth, lockWidth int
	shownTime, shownLock            string
	showsStock                      bool // in place of the lock
}

func (t *table) start(r Result, events Trace) {
	t.TTL, t.others, t.timeWidth = r.TTL, []string{"B"}, timeWidth
	for _, e := range events {
		if e.Client > "B" && !slices.Contains(t.others, e.Client) {
			t.others = append(t.others, e.Client)
		}
		t.timeWidth = max(t.timeWidth, len(words.Seconds(e.At, r.TTL)))
	}
	servers := "Redis"
	if nodes := events[0].Nodes; nodes != nil {
		servers = "R1 R2 R3 R4 R5 "[:3*len(*nodes)]
	}
	if t.showsStock = len(events.Only(words.KindAct)) > 0; t.showsStock {
		servers = "Stock"
	}
	t.lockWidth = max(len(servers), len("A no TTL"))
	t.laneWidth = (screenWidth - t.timeWidth - t.lockWidth - len("  | | ")) / 2

	t.row("time", "A", servers, strings.Join(t.others, ", "))
	rule := func(width int) string { return strings.Repeat("─", width) }
	fmt.Fprintf(t, "%s┼%s┼%s\n", rule(t.timeWidth+t.laneWidth+2), rule(t.lockWidth+1), rule(t.laneWidth+1))
}

func (t *table) event(e Event) {
	at, lock, text := words.Seconds(e.At, t.TTL), t.lock(e), e.String()
	if at == t.shownTime {
		at = ""
	} else {
		t.shownTime = at
	}
	switch t.tone = Plain; e.Kind {
	case words.KindDamage:
		t.tone = Bad
		t.across(at, fmt.Sprintf("✗ %s: %s", e.Property, text))
		return
	case words.KindExpiry:
		t.row(at, "", "expired", "")
		t.shownLock = lock
		return
	case words.KindFault:
		text, t.tone = "!! "+text, Fault
	}
	// The Redis lane speaks when it is spoken to, or has changed.
	if lock == t.shownLock && e.Kind != words.KindCommand {
		lock = ""
	} else {
		t.shownLock = lock
	}
	switch {
	case e.Client == "":
		if t.across(at, text); lock != "" && (e.Nodes != nil || e.Kind == words.KindFault && e.Lock.Blocked) {
			t.row("", "", lock, "")
		}
	case e.Client == "A":
		t.row(at, text, lock, "")
	case len(t.others) > 1:
		t.row(at, "", lock, e.Client+": "+text)
	default:
		t.row(at, "", lock, text)
	}
}

func (t *table) lock(e Event) string {
	if t.showsStock {
		return fmt.Sprint(e.Stock)
	} else if e.Nodes == nil {
		return e.Lock.text(t.TTL)
	}
	var marks []string
	for _, node := range *e.Nodes {
		if marks = append(marks, cmp.Or(node.Holder, node.Open, "·")); node.Down {
			marks[len(marks)-1] = "x"
		}
	}
	return strings.Join(marks, "  ")
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-ansi.StringWidth(text), 0))
}

func (t *table) row(at, left, lock, right string) {
	lefts, rights := t.wrap(left, t.laneWidth), t.wrap(right, t.laneWidth)
	for i := range max(len(lefts), len(rights)) {
		lefts, rights = append(lefts, ""), append(rights, "")
		line := fmt.Sprintf("%*s %s │ %s│ %s", t.timeWidth, at, pad(lefts[i], t.laneWidth), pad(lock, t.lockWidth), rights[i])
		t.WriteString(strings.TrimRight(line, " ") + "\n")
		at, lock = "", ""
	}
}

func (t *table) across(at, text string) {
	for _, line := range t.wrap(text, screenWidth-t.timeWidth-2) {
		fmt.Fprintf(t, "%*s %s\n", t.timeWidth, at, line)
		at = ""
	}
}

// wrap breaks text before a reply or else at a space, and indents what follows.
func (t *table) wrap(text string, width int) (lines []string) {
	for ansi.StringWidth(text) > width {
		head := ansi.Truncate(text, width+1, "")
		cut := strings.LastIndex(head, " ")
		if arrow := strings.Index(head, " →"); arrow > 2 {
			cut = arrow
		} else if cut <= 2 {
			cut = len(ansi.Truncate(text, width, ""))
		}
		lines = append(lines, t.paint(t.tone, text[:cut]))
		text = "  " + strings.TrimLeft(text[cut:], " ")
	}
	if text != "" {
		text = t.paint(t.tone, text)
	}
	return append(lines, text)
}
