package prodlock

import (
	"embed"

	"example.com/locklab/prodlock/internal/link"
)

var (
	acquireScript = script("acquire", "short_acquire", "queue", "acquire")
	releaseScript = script("release", "short_release", "queue", "release")
	leaveScript   = script("leave", "queue", "leave")
	keepScript    = script("keep", "queue", "keep")

	renewScript = link.NewScript(`-- renew
if redis.call('get', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('pexpire', KEYS[1], ARGV[2])`)

	unlockScript = link.NewScript(`-- unlock
if redis.call('get', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('del', KEYS[1])`)
)

//go:embed lua
var lua embed.FS

// script joins files, under a comment that names the result.
func script(name string, files ...string) *link.Script {
	source := "-- " + name + "\n"
	for _, file := range files {
		text, err := lua.ReadFile("lua/" + file + ".lua")
		if err != nil {
			panic(err)
		}
		source += string(text)
	}
	return link.NewScript(source)
}
