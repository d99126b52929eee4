# The words for a lock in Python.

# Terms, for ../en.yaml.

try: try_do
busy: "False"
lost: LockLost
a-thread: a second thread
a-second-caller: a second thread
ways-out: the work can raise
on-every-way-out: A finally block runs after an exception too.
the-work-panics: A's work raises
panic-in-work.story: A's work raises, and its process goes on.
panic-must-go-on: The work's exception does not reach A's caller. Release in a finally block, and catch nothing.
how-to-stop: Nothing can end a thread from outside. Let it wait on an Event in place of its sleep, and set that on every way out.
how-to-tell: The Event that it is given. Give it one that you keep.
how-it-is-cancelled: To cancel it, set the `Event` that you gave it.
after-the-levels: "To see what is left, run:\n  locklab compare 6 7 pause"
runtime: Python 3.10 or later
fetcher: pip
in-an-ide: The first `check` puts redis-py in `lib`. In PyCharm, mark that folder as a sources root.

# Third hints. Each stands above the edit of its name.

take.hint-3: Create the key with setnx. If it was there, return False. If not, run the work, and delete the key.
expire.hint-3: Once setnx has succeeded, call pexpire, since expire takes whole seconds. If that fails, delete the key.
one-command.hint-3: Call set with nx and px. Drop the pexpire.
sign.hint-3: Set the key to a new UUID. To release, get the key, and delete it only if it holds that id. If not, raise LockLost.
script.hint-3: Compare and delete in a script. Run it with eval, in a finally block.
renew.hint-3: Before the work, start a thread. Every third of the TTL, it runs a script that calls PEXPIRE if the key holds your id.
stop.hint-3: Loop on the wait of an Event, and set that in the finally block.
tell.hint-3: When a renewal answers 0, set the work's Event, and stop renewing.
alarm.hint-3: Note the time before the acquire, and before each renewal. Let another thread cancel the work nine tenths of a TTL after the last such time that Redis has confirmed.
