package proxy

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"strings"

	"example.com/locklab/internal/real/sandbox"
	"github.com/mediocregopher/radix/v4/resp"
	"github.com/mediocregopher/radix/v4/resp/resp3"
)

// readCommand also takes a command that is typed on one line, as into telnet.
func readCommand(r *bufio.Reader) (args []string, _ error) {
	if isArray, _ := resp3.NextMessageIs(r, resp3.ArrayHeaderPrefix); isArray {
		err := resp3.Unmarshal(r, &args, resp.NewOpts())
		return args, err
	}
	line, err := r.ReadString('\n')
	if line = strings.TrimSpace(line); err != nil || line == "" {
		return nil, err
	}
	words := csv.NewReader(strings.NewReader(line))
	words.Comma, words.TrimLeadingSpace = ' ', true
	return words.Read()
}

// firstWord returns the first item of an array or a push.
func firstWord(frame string) (word string) {
	var items []resp3.RawMessage
	if resp3.RawMessage(frame).UnmarshalInto(&items, resp.NewOpts()) == nil && len(items) > 0 {
		_ = items[0].UnmarshalInto(&word, resp.NewOpts()) // stays empty if it is no string
	}
	return word
}

// asRESP2 returns a frame in the form that events hold.
func asRESP2(frame string) string {
	var items []resp3.RawMessage
	var text string
	switch raw := resp3.RawMessage(frame); {
	case frame == "" || strings.Contains("+-:$", frame[:1]):
		return frame
	case raw.IsNull():
		return "$-1\r\n"
	case raw.UnmarshalInto(&items, resp.NewOpts()) == nil:
		text = fmt.Sprintf("*%d\r\n", len(items))
		for _, item := range items {
			text += asRESP2(string(item))
		}
		return text
	case raw.UnmarshalInto(&text, resp.NewOpts()) != nil:
		text = frame
	}
	return sandbox.Frame(text)
}
