# translates: en.yaml 8dda8153a515
# 由模型翻译（model-translated）。如有出入，以英文为准。

try: tryDo
busy: "false"
lost: LockLost
a-thread: 一个定时器
a-second-caller: 另一个请求
ways-out: 业务可能抛出异常
on-every-way-out: 抛出异常之后，finally 块照样执行。
the-work-panics: A 的业务抛出异常
panic-in-work.story: A 的业务抛出异常，进程继续运行。
panic-must-go-on: 业务的异常没有传到 A 的调用方。请在 finally 块里释放，不要捕获它。
how-to-stop: 谁启动了定时器，谁就要在每条退出路径上停掉它。
how-to-tell: 传给它的 AbortSignal。传一个你能中止的。
how-it-is-cancelled: 通知的办法是中止你传给它的 signal。
after-the-levels: "想看看还剩什么问题，请运行：\n  locklab compare 6 7 pause"
runtime: Node 20 或更高版本
fetcher: npm
in-an-ide: 第一次 `check` 会把 ioredis 放进 `node_modules`。

take.hint-3: 用 setnx 创建 key。如果它已经存在，返回 false。否则 await 业务，再删除 key。
expire.hint-3: setnx 成功之后调用 pexpire，因为 expire 只接受整秒。如果失败，就删除 key。
one-command.hint-3: 调用 set，带上 PX 和 NX。去掉 pexpire。
sign.hint-3: 把 key 设为一个新的 UUID。释放时先 get，是这个 id 才删除。否则抛出 LockLost。
script.hint-3: 在脚本里比较并删除。在 finally 块里用 eval 执行它。
renew.hint-3: 在业务之前调用 setInterval。每过三分之一个 TTL，它执行一个脚本：key 里是你的 id，就调用 PEXPIRE。
stop.hint-3: 在 finally 块里调用 clearInterval。
tell.hint-3: 把一个 AbortController 的 signal 传给业务。续期返回 0 时中止它。
alarm.hint-3: 在加锁之前和每次续期之前记下时间。从最近一个被 Redis 确认的时间算起，过了十分之九个 TTL，就让 setTimeout 通知业务。
