# The words that are only for a lock in Go. See ../../words.go.

take.hint-3: Call l.rdb.SetNX(ctx, key, "1", 0). On false, return locklab.ErrBusy. On true, run the work, delete the key, and return the work's error.
expire.hint-3: Once SETNX has succeeded, call l.rdb.Expire(ctx, key, l.ttl).
one-command.hint-3: l.rdb.SetNX(ctx, key, value, l.ttl) sends SET with NX and an expiry. Drop the EXPIRE.
sign.hint-3: Set the key to id := uuid.NewString(), from github.com/google/uuid. To release, GET the key and delete it only if it holds id. If not, return locklab.ErrLost.
script.hint-3: Make a redis.NewScript that deletes KEYS[1] only if it holds ARGV[1]. Run it in a defer, on context.WithoutCancel(ctx).
renew.hint-3: 'Before the work, start a goroutine that loops: wait for l.ttl/3, then call l.rdb.PExpire(ctx, key, l.ttl). In a script, pass l.ttl.Milliseconds().'
stop.hint-3: held, stop := context.WithCancel(context.WithoutCancel(ctx)), and defer stop(). In the loop, select on held.Done() beside the timer.
own-key.hint-3: Renew in a script that calls PEXPIRE only if KEYS[1] holds ARGV[1], and returns 0 if not.
tell.hint-3: ctx, lost := context.WithCancelCause(ctx), and run the work under it. When a renewal answers 0, call lost(locklab.ErrLost) and stop renewing.
alarm.hint-3: alarm := time.AfterFunc(l.ttl*9/10, func() { lost(locklab.ErrLost) }). After a confirmed renewal, reset it to l.ttl*9/10 less the time since that renewal was sent.
token.hint-3: 'Acquire in a script: if SET NX PX succeeds, return INCR of a second key, else 0. Run the work under locklab.WithFence(ctx, key, token).'
clock.hint-3: Issue math.max(last + 1, TIME in microseconds). Store it with string.format('%.0f', token), since tostring keeps only 14 digits.
resend.hint-3: Start the script with GET. If the key holds ARGV[1], return the stored token. Refuse only if it holds another id.
line.hint-3: "In the acquire script: if the lock is held, or the list's head is another id, RPUSH a waiter's id unless LPOS finds it, and return 0. On a grant, LPOP. In Do, ask every l.ttl/20."
leave.hint-3: Let the release script LREM the id too, and run it on context.WithoutCancel(ctx) whenever Do returns.
place.hint-3: At each ask, SET a key for the waiter's id with PX ttl. Before you look at the head, LPOP any head whose key is gone.
