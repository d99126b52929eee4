package proxy

import (
	"slices"
	"strings"

	"github.com/mediocregopher/radix/v4/resp"
	"github.com/mediocregopher/radix/v4/resp/resp3"
	"github.com/tidwall/redcon"
)

func isOneOf(args []string, names string) bool {
	return slices.Contains(strings.Fields(names), args[0])
}

func mayBlock(args []string) bool {
	return isOneOf(args, "BLPOP BRPOP BLMOVE BLMPOP BRPOPLPUSH BZPOPMIN BZPOPMAX BZMPOP XREAD XREADGROUP")
}

// firstWord returns the first item of an array or a push.
func firstWord(frame resp3.RawMessage) (word string) {
	var items []resp3.RawMessage
	if frame.UnmarshalInto(&items, resp.NewOpts()) == nil && len(items) > 0 {
		_ = items[0].UnmarshalInto(&word, resp.NewOpts()) // stays empty if it is no string
	}
	return word
}

// asRESP2 returns a frame in the form that events hold.
func asRESP2(frame resp3.RawMessage) string {
	var items []resp3.RawMessage
	var text string
	switch {
	case strings.Contains("+-:$", string(frame[:1])):
		return string(frame)
	case frame.IsNull():
		return string(redcon.AppendNull(nil))
	case frame.UnmarshalInto(&items, resp.NewOpts()) == nil:
		out := redcon.AppendArray(nil, len(items))
		for _, item := range items {
			out = append(out, asRESP2(item)...)
		}
		return string(out)
	case frame.UnmarshalInto(&text, resp.NewOpts()) != nil:
		text = string(frame)
	}
	return string(redcon.AppendBulkString(nil, text))
}
