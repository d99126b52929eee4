# translates: en.yaml 0cd963a12030
# 由模型翻译（model-translated）。如有出入，以英文为准。

try: tryDo
busy: "false"
lost: LockLostException
a-thread: 另一个线程
a-second-caller: 另一个线程
ways-out: 业务可能抛出异常
on-every-way-out: 抛出异常之后，finally 块照样执行。
the-work-panics: A 的业务抛出异常
panic-in-work.story: A 的业务抛出异常，进程继续运行。
panic-must-go-on: 业务的异常没有传到 A 的调用方。请在 finally 块里释放，不要捕获它。
how-to-stop: 谁启动了定时器，谁就要在每条退出路径上停掉它。
how-to-tell: 它所在线程的中断。记住执行业务的那个线程。
how-it-is-cancelled: 通知的办法是中断执行业务的线程。
after-the-levels: "想看看还剩什么问题，请运行：\n  locklab compare 6 7 pause"
runtime: JDK 17 或更高版本
fetcher: Maven
in-an-ide: 它是一个 Maven 项目。没有网络时，改为把 `lib` 里的 jar 添加为库。

take.hint-3: 用 opsForValue().setIfAbsent 创建 key。如果它已经存在，返回 false。否则执行业务，再删除 key。
expire.hint-3: setIfAbsent 成功之后，用这个 Duration 调用 expire。如果失败，就删除 key。
one-command.hint-3: 传入 Duration 时，setIfAbsent 发送的是带 NX 和过期时间的 SET。去掉对 expire 的调用。
sign.hint-3: 把 key 设为一个新的 UUID。释放时先 get，是这个 id 才删除。否则抛出 LockLostException。
script.hint-3: 在 RedisScript 里比较并删除。在 finally 块里执行它。
renew.hint-3: 在业务之前启动一个 ScheduledExecutorService。每过三分之一个 TTL，它执行一个脚本：key 里是你的 id，就调用 PEXPIRE。
stop.hint-3: 在 finally 块里关闭这个线程池。
tell.hint-3: 续期返回 0 时，中断业务线程，并停止续期。业务结束之后就不要再中断它。
alarm.hint-3: 在加锁之前和每次续期之前记下时间。从最近一个被 Redis 确认的时间算起，安排一个在十分之九个 TTL 之后触发的闹钟。
