# The words for a lock in Java.

# Terms, for ../en.yaml.

try: tryDo
busy: "false"
lost: LockLostException
a-thread: a second thread
a-second-caller: a second thread
ways-out: the work can throw
on-every-way-out: A finally block runs after an exception too.
the-work-panics: A's work throws
panic-in-work.story: A's work throws, and its process goes on.
panic-must-go-on: The work's exception does not reach A's caller. Release in a finally block, and catch nothing.
how-to-stop: Whoever starts a timer has to stop it, on every way out.
how-to-tell: Its thread's interrupt. Remember the thread that runs the work.
how-it-is-cancelled: To cancel it, interrupt the thread that runs it.
after-the-levels: "To see what is left, run:\n  locklab compare 6 7 pause"
runtime: JDK 17 or later
fetcher: Maven
in-an-ide: It is a Maven project. With no network, add the jars in `lib` as a library instead.

# Third hints. Each stands above the edit of its name.

take.hint-3: Create the key with opsForValue().setIfAbsent. If it was there, return false. If not, run the work, and delete the key.
expire.hint-3: Once setIfAbsent has succeeded, call expire with the Duration. If that fails, delete the key.
one-command.hint-3: Given a Duration, setIfAbsent sends SET with NX and an expiry. Drop the call of expire.
sign.hint-3: Set the key to a new UUID. To release, get the key, and delete it only if it holds that id. If not, throw LockLostException.
script.hint-3: Compare and delete in a RedisScript. Run it in a finally block.
renew.hint-3: Before the work, start a ScheduledExecutorService. Every third of the TTL, it runs a script that calls PEXPIRE if the key holds your id.
stop.hint-3: Shut the executor down in the finally block.
tell.hint-3: When a renewal answers 0, interrupt the work's thread, and stop renewing. Do not interrupt it once the work has ended.
alarm.hint-3: Note the time before the acquire, and before each renewal. Schedule an alarm for nine tenths of a TTL after the last such time that Redis has confirmed.
