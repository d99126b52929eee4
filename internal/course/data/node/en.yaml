# The words for a lock in Node.

# Terms, for ../en.yaml.

try: tryDo
busy: "false"
lost: LockLost
a-thread: a timer
a-second-caller: a second request
ways-out: the work can throw
on-every-way-out: A finally block runs after an exception too.
the-work-panics: A's work throws
panic-in-work.story: A's work throws, and its process goes on.
panic-must-go-on: The work's exception does not reach A's caller. Release in a finally block, and catch nothing.
how-to-stop: Whoever starts a timer has to stop it, on every way out.
how-to-tell: The AbortSignal that it is given. Give it one that you can abort.
how-it-is-cancelled: To cancel it, abort the signal that you gave it.
after-the-levels: "To see what is left, run:\n  locklab compare 6 7 pause"
runtime: Node 20 or later
fetcher: npm
in-an-ide: The first `check` puts ioredis in `node_modules`.

# Third hints. Each stands above the edit of its name.

take.hint-3: Create the key with setnx. If it was there, return false. If not, await the work, and delete the key.
expire.hint-3: Once setnx has succeeded, call pexpire, since expire takes whole seconds. If that fails, delete the key.
one-command.hint-3: Call set with PX and NX. Drop the pexpire.
sign.hint-3: Set the key to a new UUID. To release, get the key, and delete it only if it holds that id. If not, throw LockLost.
script.hint-3: Compare and delete in a script. Run it with eval, in a finally block.
renew.hint-3: Before the work, call setInterval. Every third of the TTL, it runs a script that calls PEXPIRE if the key holds your id.
stop.hint-3: Call clearInterval in the finally block.
tell.hint-3: Give the work the signal of an AbortController. When a renewal answers 0, abort it.
alarm.hint-3: Note the time before the acquire, and before each renewal. Let setTimeout cancel the work nine tenths of a TTL after the last such time that Redis has confirmed.
