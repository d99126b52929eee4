# translates: en.yaml e433b98ea3cd
# 由模型翻译（model-translated）。如有出入，以英文为准。

try: try_do
busy: "False"
lost: LockLost
a-thread: 另一个线程
a-second-caller: 另一个线程
ways-out: 业务可能抛出异常
on-every-way-out: 抛出异常之后，finally 块照样执行。
the-work-panics: A 的业务抛出异常
panic-in-work.story: A 的业务抛出异常，进程继续运行。
panic-must-go-on: 业务的异常没有传到 A 的调用方。请在 finally 块里释放，不要捕获它。
how-to-stop: 线程无法从外部结束。让它等待一个 Event，而不是 sleep，并在每条退出路径上设置这个 Event。
how-to-tell: 传给它的那个 Event。传一个你自己留着的。
how-it-is-cancelled: 通知的办法是设置你传给它的 `Event`。
after-the-levels: "想看看还剩什么问题，请运行：\n  locklab compare 6 7 pause"
runtime: Python 3.10 或更高版本
fetcher: pip
in-an-ide: 第一次 `check` 会把 redis-py 放进 `lib`。在 PyCharm 里，请把这个文件夹标记为源代码根目录。

take.hint-3: 用 setnx 创建 key。如果它已经存在，返回 False。否则执行业务，再删除 key。
expire.hint-3: setnx 成功之后调用 pexpire，因为 expire 只接受整秒。如果失败，就删除 key。
one-command.hint-3: 调用 set，带上 nx 和 px。去掉 pexpire。
sign.hint-3: 把 key 设为一个新的 UUID。释放时先 get，是这个 id 才删除。否则抛出 LockLost。
script.hint-3: 在脚本里比较并删除。在 finally 块里用 eval 执行它。
renew.hint-3: 在业务之前启动一个线程。每过三分之一个 TTL，它执行一个脚本：key 里是你的 id，就调用 PEXPIRE。
stop.hint-3: 用 Event 的 wait 作为循环条件，并在 finally 块里设置它。
tell.hint-3: 续期返回 0 时，设置业务的 Event，并停止续期。
alarm.hint-3: 在加锁之前和每次续期之前记下时间。从最近一个被 Redis 确认的时间算起，过了十分之九个 TTL，就让另一个线程通知业务。
