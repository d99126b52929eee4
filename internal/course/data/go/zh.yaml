# translates: en.yaml 66256c8f23e0
# 由模型翻译（model-translated）。如有出入，以英文为准。

try: TryDo
busy: locklab.ErrBusy
lost: locklab.ErrLost
a-thread: 另一个 goroutine
ways-out: 业务可能 panic，调用方也可能取消 ctx
on-every-way-out: panic 之后 defer 照样执行。context 取消之后，go-redis 什么都不发。
the-work-panics: A 的业务 panic
panic-must-go-on: panic 没有传到 A 的调用方。请在调用方的 goroutine 上执行业务，在 defer 里释放，并且不要 recover。
how-to-stop: 给这个 goroutine 一个自己的 context，在每条退出路径上结束它。调用方的 context 不行：被取消的业务仍然需要锁。
how-to-tell: 它的 context。给业务一个你能取消的 context。
how-to-fence: 请在 locklab.WithFence(ctx, key, token) 之下执行它。
after-the-levels: 要试遍所有故障，请运行：locklab audit mylock。或者继续：$2

take.hint-3: 用 SetNX 创建 key。如果它已经存在，返回 locklab.ErrBusy。否则执行业务，再删除 key。
expire.hint-3: SETNX 成功之后调用 PExpire。Expire 会把 TTL 截成整秒。
one-command.hint-3: 传入 TTL 时，SetNX 发送的是带 NX 和过期时间的 SET。去掉 PEXPIRE。
sign.hint-3: 把 key 设为一个新的 UUID。释放时先 GET，是这个 id 才删除。否则返回 locklab.ErrLost。
script.hint-3: 在脚本里比较并删除。在 defer 里执行它，使用 context.WithoutCancel(ctx)。
renew.hint-3: 在业务之前启动一个 goroutine。每过三分之一个 TTL，它执行一个脚本：key 里是你的 id，就调用 PEXPIRE。
stop.hint-3: 给这个 goroutine 一个由 defer 取消的 context。在循环里，用 select 同时等它和定时器。
tell.hint-3: 在 context.WithCancelCause(ctx) 之下执行业务。续期返回 0 时取消它，并停止续期。
alarm.hint-3: 在加锁之前和每次续期之前记下时间。从最近一个被 Redis 确认的时间算起，过了十分之九个 TTL，就让 time.AfterFunc 通知业务。
token.hint-3: 用脚本加锁，返回另一个 key 的 INCR 结果，锁被占用则返回 0。在 locklab.WithFence 之下执行业务。
clock.hint-3: 取计数器和 TIME（微秒）中较大的一个来发放。用 string.format('%.0f', token) 保存，因为 tostring 只保留 14 位。
resend.hint-3: 如果 key 里已经是你的 id，就返回保存的 token。加锁失败之后也要释放。
line.hint-3: 给锁加一个 Do 方法，每过二十分之一个 TTL 问一次。脚本把等待者的 id 放进列表，只把锁交给队首。
leave.hint-3: 失败的等待本来就会以释放收尾。让释放脚本把这个 id 从列表里移除。
place.hint-3: 每问一次，就为等待者的 id 设置一个存活一个 TTL 的 key。查看队首之前，先清除 key 已经消失的队首。

caller-cancels.story: 业务期间，A 的调用方取消了 context。
keeps-keys-apart.story: A 持有 "lock"，B 尝试 "other"。
work-fails.story: A 的业务返回错误。
locker-is-shared.story: goroutine A 和 B 共用一个 locker。A 的 key 过期，B 加锁，A 释放。
lost-work-fails.story: A 的 key 在业务期间过期，业务返回错误。
leaves-nothing-running.story: A 做了一次很长的调用，此后什么也不做。
fails-over-mid-second.story: A 在某一秒快结束时加锁。Redis 主从切换，B 在下一秒刚开始时加锁。
acquire-breaks-off.story: 加锁命令还在路上时，A 的调用方取消了。Redis 同意加锁，响应却丢了。
waiter-gives-up.story: B 在等 A 的锁，它的调用方取消了。然后 A 释放，C 尝试加锁。
wait-breaks-off.story: B 在等 A 的锁。B 再次询问时，它的调用方取消了，响应也丢了。然后 A 释放，C 尝试加锁。

flaw.deaf-context: 业务的 context 没有结束。它必须是 ctx，或者由 ctx 派生，调用方才能让业务停下。
flaw.bare-context: 业务的 context 里没有调用方 context 的值。它必须是 ctx，或者由 ctx 派生。
flaw.one-key: 没有人持有 "other"，B 却被拒绝了。每个 key 都是一把独立的锁。
flaw.work-error-hidden: TryDo 应该返回业务的错误，让 errors.Is 能找到它。errors.Join 可以把释放的错误一并带上。
flaw.work-error-misread: A 全程持有锁，所以它的错误既不能匹配 locklab.ErrLost，也不能匹配 locklab.ErrBusy。
flaw.id-of-the-locker: A 删掉了 B 的锁。id 必须属于某一次 TryDo 调用，而不是属于 locker。
flaw.token-of-text: B 的 token 不比 A 的大。TIME 给出秒和微秒，而微秒没有前导零。合成一个数应该是 time[1] * 1000000 + time[2]。
flaw.wait-not-busy: B 的等待随 ctx 结束了。业务没有执行，所以错误应该匹配 locklab.ErrBusy。可以用 errors.Join 把 ctx.Err() 放在一起。
flaw.wait-goes-on: ctx 在等待期间结束时，Do 应该立即返回。
flaw.place-left: 这把锁没有人持有，也没有人在等，C 却被拒绝了。B 本该离开队列。

cause.leak: 这个 goroutine 比调用活得还久。给它一个随业务一起结束的理由。
cause.timeout-is-no-alarm: 这条命令带了超时，但没有用。默认情况下，context 到期时 go-redis 不会中断对响应的等待，所以调用之后的代码可能很晚才执行。而且那里的错误本身并不会通知业务。不管 Redis 怎样，time.AfterFunc 都会触发。
