package process

import (
	"strings"

	"example.com/locklab/internal/model"
	"example.com/locklab/internal/sim/compat"
	"github.com/alicebob/miniredis/v2/proto"
)

// A script names a Lua script in the cache of one node.
type script struct {
	node int
	sha  string
}

// isFree reports whether a command takes no move, and is answered at once.
func isFree(args []string) bool {
	scriptExists := args[0] == "SCRIPT" && len(args) > 2 && strings.EqualFold(args[1], "exists")
	return scriptExists || compat.IsHandshake(args[0], args[1:])
}

// isForgotten reports whether args are an EVALSHA of a script that the node lost in a restart.
func (in *instance) isForgotten(node int, args []string) bool {
	return in.restarted[node] && strings.HasPrefix(args[0], "EVALSHA") && !in.scripts[script{node, args[1]}]
}

// answerFree answers a command that takes no move.
func (in *instance) answerFree(node int, args []string) string {
	switch args[0] {
	case "HELLO":
		if len(args) > 1 && args[1] == "2" {
			return proto.Array()
		}
		return proto.Error("ERR unknown command 'HELLO'") // go-redis falls back to RESP2
	case "INFO":
		return proto.String(compat.Info)
	case "COMMAND":
		return proto.Array()
	case "SCRIPT":
		var found []string
		for _, sha := range args[2:] {
			if in.scripts[script{node, sha}] {
				found = append(found, proto.Int(1))
			} else {
				found = append(found, proto.Int(0))
			}
		}
		return proto.Array(found...)
	}
	return proto.Inline("OK")
}

// learnScript notes a script's source, or puts it in place of its SHA-1. It
// returns false for a SHA-1 that it does not know.
func (in *instance) learnScript(node int, args []string) (known bool) {
	if !in.resolveScript(args) {
		return false
	}
	var source string
	if model.IsScript(args) {
		source = args[1]
	} else if len(args) == 3 && args[0] == "SCRIPT" && strings.EqualFold(args[1], "load") {
		source = args[2]
	}
	if sha := compat.SHA(source); source != "" && !in.scripts[script{node, sha}] {
		in.program.scripts.LoadOrStore(sha, source)
		in.scripts[script{node, sha}] = true
	}
	return true
}

// resolveScript turns an EVALSHA into an EVAL, in place. It returns false for a SHA-1 that it does not know.
func (in *instance) resolveScript(args []string) (known bool) {
	if len(args) < 3 || !strings.HasPrefix(args[0], "EVALSHA") {
		return true
	}
	source, known := in.program.scripts.Load(args[1])
	if known {
		args[0] = strings.Replace(args[0], "SHA", "", 1)
		args[1] = source.(string)
	}
	return known
}
