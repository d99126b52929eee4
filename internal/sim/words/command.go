package words

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/locklab/internal/sim/event"
	"example.com/locklab/internal/sim/fault"
	"github.com/alicebob/miniredis/v2/proto"
)

// Command returns a command as a timeline shows it.
func (l Log) Command(cmd *event.Command) string {
	var parts []string
	for _, args := range cmd.Parts {
		parts = append(parts, l.show(strings.Join(event.Brief(args), " ")))
	}
	return strings.Join(parts, "; ")
}

func (l Log) nameAndShape(cmd *event.Command) (name, shape string) {
	var names []string
	for _, args := range cmd.Parts {
		words := event.Brief(args)
		if names = append(names, words[0]); event.IsScript(args) {
			names[len(names)-1] += " " + words[1]
		}
		for _, word := range words {
			if l.Named(word) == word {
				shape += word + " "
			}
		}
	}
	return strings.Join(names, "; "), shape
}

func (l Log) reply(sends event.Sends) string {
	switch {
	case sends.Fate == event.Dropped:
		return "dropped"
	case sends.Fate == event.Refused:
		return "refused"
	case sends.Fate == event.Cancelled:
		return "never sent: its context has ended"
	case sends.Fate == event.Stuck:
		return "held up, and not sent"
	case sends.Reply == "":
		return "waits" // a blocking command
	case sends.Command.Name() == "SUBSCRIBE" && sends.Reply[0] != '-':
		return "OK"
	}
	return l.show(describeReply(sends.Reply, l.Named))
}

// describeReply returns a RESP2 frame as a timeline shows it.
func describeReply(frame string, named func(string) string) string {
	switch {
	case frame == proto.Nil || frame == proto.NilList:
		return "nil"
	case frame[0] == '*':
		items, _ := proto.ReadArray(frame) // the frame has been read whole once
		for i, item := range items {
			items[i] = describeReply(item, named)
		}
		return fmt.Sprint(items)
	case frame[0] == '$':
		_, frame, _ = strings.Cut(frame, "\n")
		return named(strings.TrimSuffix(frame, "\r\n"))
	case frame[0] == '-': // without what miniredis puts around an error in Lua
		frame = strings.Replace(frame, "Error compiling script (new function): <string>", "in the script, line", 1)
		frame = scriptSum.ReplaceAllString(frame, "")
	}
	return strings.TrimSuffix(frame[1:], "\r\n")
}

var scriptSum = regexp.MustCompile(` script: [0-9a-f]{40}, &c\.`)

func (l Log) message(frame string) string {
	if parts, _ := proto.ReadStrings(frame); len(parts) == 3 && parts[0] == "message" {
		return l.show(fmt.Sprintf("message %q", parts[2]))
	}
	return l.show(describeReply(frame, l.Named))
}

// A Subject is what a move would act on.
type Subject struct {
	Command *event.Command
	Node    int // of the command
	Key     string
	Checked bool // the work has checked its context
}

// Label returns a move in words, for a button.
func (l Log) Label(m event.Move, about Subject) string {
	subject, node := l.show(about.Key), m.Node
	if about.Command != nil {
		subject, node = l.Command(about.Command), about.Node
	}
	if f := fault.Find(m.Action); f != nil {
		return fill(onNode(f.Label, node), subject)
	}
	switch m.Action {
	case event.Send:
		return fill(onNode("deliver %s", node), subject)
	case event.Step:
		if about.Checked {
			return "write the stock"
		}
	case event.Heal:
		return onNode("end the fault", node)
	case event.Pass:
		return "let " + Seconds(m.For, 0) + " pass"
	case event.SetTTL:
		return "give the lock a TTL of " + Seconds(m.For, m.For)
	}
	return labels[m.Action]
}

var labels = map[event.Action]string{
	event.Try:   "ask for the lock once (TryDo)",
	event.Wait:  "wait for the lock (Do)",
	event.Step:  "check that the work may go on",
	event.Next:  "let time pass until the next command",
	event.End:   "finish, and let a fresh client try",
	event.Share: "share A's locker",
	event.Again: "call the same locker again",
	event.Nest:  "ask for the lock from inside the work",
}
