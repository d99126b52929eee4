# translates: en.yaml 295cecbb57ea
# 由模型翻译（model-translated）。如有出入，以英文为准。

level-1.goal: 同一时刻只有一个客户端
take.hint-1: 客户端之间唯一共享的是 Redis。一个客户端可以在那里留下什么，让别人看到？
take.hint-2: 先查 key 再创建要两条命令，B 能插到中间。SETNX 一步完成这两件事。业务结束后删除这个 key。

level-2.goal: 持有者挂掉后，锁会过期
expire.hint-1: 挂掉的客户端不会再执行任何代码。还有谁能删掉它的 key？
expire.hint-2: Redis 可以：给 key 设置过期时间。只有拿到锁的客户端才能设置，而且要正好是 TTL，它可能是 1.5 秒。

level-3.goal: 任何时刻崩溃都不怕
one-command.hint-1: 客户端可能在任意两条命令之间挂掉。在这些时刻，Redis 里各有什么？
one-command.hint-2: key 绝不能在没有过期时间的情况下存在，所以要用一条命令同时设置两者。

level-4.goal: 只删自己的锁
sign.hint-1: 等到 A 释放时，key 可能已经是 B 的了。A 怎样才能分辨？
sign.hint-2: 存一个别人没有的值，每次调用都换新的，删除之前先看一眼。如果它不在了，要告诉调用方。

level-5.goal: 一步释放，且每条退出路径都释放
script.hint-1: key 可能在两条命令之间易主。另外，${ways-out}。
script.hint-2: Lua 脚本执行期间，Redis 不执行别的命令。${on-every-way-out}

level-6.goal: 长业务保住锁，锁丢失时得到通知
renew.goal: 业务执行期间，给自己的 key 续期
renew.hint-1: 没有哪个 TTL 适合所有业务。谁能让 key 和它的持有者活得一样久？
renew.hint-2: 持有者自己：用${a-thread}和业务并行，远在过期之前重设 TTL。和释放一样，续期前要先确认 key 是谁的。
stop.goal: 业务结束后停止续期
stop.hint-1: ${try} 返回之后，靠什么结束你的续期？
stop.hint-2: ${how-to-stop}
tell.goal: key 不在了，就通知业务
tell.hint-1: 锁丢了，你的脚本会返回 0，业务却毫不知情。业务在监听什么？
tell.hint-2: ${how-to-tell}
alarm.goal: Redis 不响应时也要通知
alarm.hint-1: 续期可能永远得不到响应，或者很晚才得到。这期间你的锁在做什么？key 什么时候过期？
alarm.hint-2: 你需要一个不等 Redis 的定时器。从最近一条被 Redis 确认的命令发出时算起，它应在略少于一个 TTL 时触发。

level-7.goal: 商店能拒绝过时的持有者
token.goal: 每次加锁都发一个更大的 token
token.hint-1: 卡住的客户端醒来后还会写入，任何锁都拦不住。商店可以，只要每次加锁得到的数都比上一次大。
token.hint-2: 必须由 Redis 给每次加锁计数，并和加锁在同一步完成。只靠时钟不行，Redis 的时钟也不行：它可能两次给出相同的时间，也可能被回拨。
clock.goal: Redis 丢了 key，token 也继续递增
clock.hint-1: 商店永远记得最大的 token。主从切换之后，你的计数器是多少？
clock.hint-2: 主从切换会丢掉计数器，但 Redis 的时钟还在走。保留计数器，并且不让它落后于时钟。
resend.goal: 认出自己已经拿到的锁
resend.hint-1: 响应丢失时，Redis 客户端会重发命令。你的脚本第二次会看到什么？
resend.hint-2: 它自己的 key。这表示加锁成功，而不是锁被占用。另外，以错误结束的加锁也可能已经生效。

level-8.goal: 等待者按顺序拿到锁
line.goal: 在 Redis 里排队
line.hint-1: 等待者靠轮询，所以释放之后谁先问谁赢。谁能记住他们到来的顺序？
line.hint-2: 给锁加一个 Do 方法，见 locklab.Waiter。等待者全程使用同一个 id，可以轮询。把 id 放进一个列表，不在队首的一律拒绝，${try} 也一样。
leave.goal: 取消时离开队列
leave.hint-1: 一个等待者放弃了。之后队首会是谁？
leave.hint-2: 是它的 id，而且再也没人会用它来要锁。即使调用方已经取消，离开队列也需要发一条命令。等待无论怎样结束都要发，出错时也一样。
place.goal: 清除挂掉的等待者
place.hint-1: 挂掉的等待者无法自己离开。在第 2 关，你为挂掉的持有者解决过这个问题。
place.hint-2: 队列里的位置也是租约。活着的等待者每问一次，就续一次。

panic-in-work.story: ${the-work-panics}，进程随后恢复。
delete-after-expiry.story: A 的业务超过了 TTL，然后释放。B 在一个 TTL 刚过时到来。
long-work.story: A 一切正常，业务超过了 TTL。B 在一个 TTL 刚过时到来。
partition.story: A 执行长业务时与 Redis 断连。B 在一个 TTL 刚过时到来。

one-at-a-time.story: A 持有锁，B 尝试加锁。然后 A 结束。
takes-its-time.story: A 的业务用掉四分之三个 TTL，B 尝试加锁。然后 A 结束。
redis-fails.story: 没有人持有锁，Redis 对 A 的第一条命令返回错误。
redis-fails-midway.story: 没有人持有锁，Redis 对 A 加锁过程中后面的一条命令返回错误。
dies-at-work.story: A 在业务中途挂掉，随后过了一个 TTL 多一点。
key-changes-hands.story: A 的 key 在业务期间过期，B 加锁，A 释放。
release-fails.story: A 的业务结束，Redis 对它释放锁的一条命令返回错误。
key-goes-in-release.story: A 的业务结束，就在它释放锁的某条命令之前，key 过期了。
work-panics.story: ${the-work-panics}。
outlasts-the-ttl.story: A 一切正常，业务持续九个 TTL。然后 B 尝试加锁，A 结束。
dies-after-renewal.story: A 续期之后挂掉，随后过了一个 TTL 多一点。
renews-beside-a-rival.story: A 的 key 在长业务期间过期。B 加锁，然后挂掉。
key-vanishes.story: A 的 key 在长业务期间过期，B 加锁。
rival-comes-and-goes.story: A 的 key 在长业务期间过期。B 加锁、卖出、释放。
cut-off.story: 长业务刚开始，A 就与 Redis 断连。
cut-off-later.story: A 续期之后与 Redis 断连。
renewal-fails.story: Redis 对 A 的第一次续期返回错误。A 继续执行业务。
stalls-at-work.story: 业务期间，A 的命令被卡住，它的定时器照常运行。
late-grant.story: A 加锁的响应很慢。然后 A 与 Redis 断连。
late-renewal.story: A 续期的响应很慢。然后 A 与 Redis 断连。
falls-silent.story: A 做了一次很长的调用。然后过了两个 TTL。
renews-an-odd-ttl.story: TTL 是 1.5 秒。A 续期，然后挂掉。
second-key.story: A 的业务即将结束时，${a-second-caller}用同一个 MyLock 对象尝试另一个 key。
second-caller.story: A 的 key 在业务期间过期。随后${a-second-caller}通过同一个 MyLock 对象拿到锁，第一次调用再释放。
has-a-token.story: A 拿到锁。
tokens-rise.story: A 和 B 先后拿到锁。很久以后，C 拿到锁。
tokens-outlive-redis.story: A 拿到锁。之后 Redis 主从切换，B 拿到锁。
waiter-dies.story: B 在等 A 的锁，然后挂掉。接着 A 释放。
waits-long.story: B 等 A 的锁等了一个 TTL 以上。C 在 B 之后到来。
joins-a-moving-line.story: B 和 C 在等 A 的锁。A 释放，B 拿到锁，A 再次等待。
waits-behind-the-dead.story: B 在等 A 的锁，然后挂了。C 排在它后面。A 释放，然后再次等待。

flaw.missed: 这把锁没有给这个故事留下时机，所以无法评分。
flaw.both-work: A 和 B 都在执行业务。B 应该得到 ${busy}。
flaw.waits: B 的 ${try} 在等待。它应该只试一次，然后给出 ${busy}。
flaw.not-busy: B 的业务没有执行，这是对的。但 B 应该得到 ${busy}。
flaw.ran-twice: 一次调用里，业务执行了两遍。
flaw.not-released: A 的调用已经结束，它的 key 却还在。
flaw.not-nil: 一切顺利，A 的调用却没有以成功结束。
flaw.told-for-nothing: A 一切正常，它的业务却被通知停止。
flaw.ran-unlocked: Redis 没有同意加锁，业务却执行了。
flaw.error-as-busy: 没有人持有锁，A 却得到 ${busy}。调用方会一直等下去，永远不知道 Redis 出了故障。请把 Redis 的错误传出去。
flaw.error-hidden: 业务没有执行，所以 A 应该得到 Redis 的错误，而不是成功或 ${lost}。
flaw.grant-left: A 的调用已经结束，它的 key 却还在。以错误结束的加锁可能已经创建了 key，所以这时也要释放。
flaw.outlives-ttl: A 的 key 活得比 TTL 还久。更长的 TTL 只会拖慢崩溃后的恢复。
flaw.deletes-any: A 删掉了 B 的锁。释放时必须靠 id 认出自己的 key，而且每次调用的 id 都不能相同。
flaw.loss-hidden: A 应该得到 ${lost}：释放时，key 已经不是 A 的了。
flaw.release-error-hidden: A 的 key 还在，A 的调用却没有报告释放失败。
flaw.busy-after-work: A 的业务已经执行，A 却得到 ${busy}。调用方会重试，业务就做了两遍。应当给出 ${lost} 或 Redis 的错误。
flaw.panic-hidden: ${panic-must-go-on}
flaw.not-renewed: B 拿到了锁。A 的 key 必须和它的业务持续得一样久。
flaw.renews-any: A 的续期改动了 B 的 key。
flaw.not-told: 锁已经丢了整整一个 TTL，A 的业务还在继续。必须通知它。
flaw.takes-key-back: 这期间 B 拿到过锁，A 的业务却还在继续。key 不存在也是丢锁，必须通知业务。
flaw.no-alarm: A 的 key 已经过期，谁都能拿到锁，A 的业务却始终没有得到通知。Redis 不响应时，只有锁自己的定时器能通知它。
flaw.alarm-late: key 过期之后，A 的业务才得到通知。不管 Redis 怎样，都必须在过期之前通知。
flaw.counts-from-grant: key 过期之后，A 的业务才得到通知。Redis 从执行加锁命令时开始计算 TTL，而响应很久以后才到。请从发出加锁命令之前开始计时。
flaw.counts-from-renewal: key 过期之后，A 的业务才得到通知。Redis 从执行续期命令时开始计算 TTL，而响应很久以后才到。请从发出续期命令之前开始计时。
flaw.still-sending: A 的调用早已结束，它的锁却还在发命令。每次调用都会多留下一个定时器。
flaw.renewal-cut: 最后一次续期之后，A 的 key 存活的时间不是一个 TTL。
flaw.not-awaited: ${try} 已经返回，业务却还在执行。它必须等业务结束。
flaw.success-without-work: 业务没有执行，${try} 却报告成功。
flaw.second-key-refused: 第二次调用要的 key 没有人持有，却被拒绝了。每个 key 都是一把独立的锁，所以要用传给 ${try} 的那个。
flaw.id-of-the-object: 第一次调用把第二次调用的 key 当成了自己的。id 必须属于某一次 ${try} 调用，而不是属于对象或进程。
flaw.no-token: 业务没有 fencing token。${how-to-fence}
flaw.token-not-higher: 有一个 token 不比前一个大，商店就分不清哪个持有者过时了。
flaw.token-forgotten: B 的 token 不比 A 的大。主从切换丢掉了 Redis 的计数，商店却还记得。
flaw.dead-place: 挂掉的等待者永远占着位置，后面的人都拿不到锁。
flaw.place-lost: C 比 B 先拿到锁。活着的等待者不管等多久，都必须保住位置。
flaw.out-of-order: 一个等待者抢在先来者之前拿到了锁。一个等待者离开队列时，其他人的顺序不能变。

cause.here: 问题出在这里。
cause.spin: 这条命令在循环里空转，直到锁空闲。${try} 应该只试一次，然后给出 ${busy}。
cause.mistake: 错误 $1：$2
cause.mistake-and-fix: 错误 $1：$2$3

property.deadlock: 再也没有人能拿到锁
property.foreign-delete: 一个客户端释放了别人的锁，而对方正在执行业务
property.overlap: 两个客户端同时执行业务，且都没有被通知停止
property.lost-update: 一件商品卖了两次
property.late-release: 调用都结束了，锁还占着
property.never-granted: 没有人持有锁，业务却没有执行
property.locked-out: 商店拒绝了正当的持有者
property.unfair: 一个客户端抢在等待者之前拿到了锁
property.never-told: 客户端丢了锁，却没有得到通知
property.wrong-ttl: 持有者挂掉后，锁没有持续大约一个 TTL
property.foreign-renew: 一个客户端给别人的锁续了期
property.idle-wait: 锁已经空闲，客户端还在等
property.false-failure: 客户端没有遇到任何问题，却被通知停止，或者调用失败
property.unguarded: 锁拦不住任何人，业务却开始了
property.starved: 后来的读者不断进入，写者一直等不到锁
property.hang: 故障都已结束，调用却不再往下走
property.exit: 进程在一个本该扛住的故障之后退出了

check.level: $1 第 $2 关  $3
check.further-level: $1 第 $2 关  $3（进阶）
check.step: '    $1 第 $2 步  $3'
check.all-passed: "\n$1 关全部通过。这不是证明：遇到课程没讲过的故障，锁仍可能出错。${after-the-levels}"
check.core-passed: "\n核心课程已通过。其余是进阶内容。"
check.next: "\n$2 关中已通过 $1 关。第 $3 关接下来要解决："
check.scenario: 场景 $1：$2
check.found: 搜索找到了这个 $1（$2）：$3。
check.no-fault: 没有故障
check.culprit: 搜索卡在了这次运行上。
check.unfinished: 搜索没能完成：$1。
check.verdict: ✗ $1
check.not-repaired: ✗ $1 还没有修好。
check.fails-level: ✗ $1 在 $3 下不再出现 $2，但没有通过第 $4 关。
check.repaired: ✓ 搜索在 $3 下没有找到 $2，第 1 到 $4 关也都通过。所以 $1 修好了。
check.books-right: ✓ 在 $2 种不同的情形下，无论语句按什么顺序执行，账都对得上。所以 $1 修好了。
check.for-a-hint: "\n查看提示：$1"
check.to-replay: 重放这次运行：
check.misfit: "停在了 $1。\n调度里每条命令对应一步，所以改了代码它就可能失效。重新检查可以得到新的调度。"

run.compiling: 正在检查 $1。第一次可能需要一分钟。
run.printed: 你的代码在一次运行中打印了：
run.uncompiled: $1 编译不通过
run.interrupted: 已中断
run.watching: 正在监视 $1。保存后会重新评分，按 Ctrl-C 退出。
run.missing: "读不到 $1。\n要找回它，请运行：locklab reset $2"
run.too-long: 过了 $1，锁还在运行
run.ended: "锁结束了程序（$1）\n$2"
run.crashed: "锁让程序崩溃了\n$1"

hint.level: 第 $1 关：$2
hint.step: 第 $1 步（共 $2 步）：$3
hint.exercise: $1：$2
hint.text: "\n提示 $1/$2：$3"
hint.stronger: "\n更明确的提示：$1"
hint.catch-up: "\n这个改动针对的是按前面的提示写出的锁。要直接得到它在本关结束时的样子，并把你的代码存进 .bak 文件，请运行：\n$1"
hint.answers: "\n原因见 docs/zh/answers.md"
hint.none: 你的锁通过了所有关卡。

progress.not-begun: 未开始
progress.uncompiled: 编译不通过
progress.begun: 已开始，还没修好
progress.repaired: 已修好
progress.levels: $2 关中已通过 $1 关；下一关：$3
progress.all: $1 关全部通过
progress.done: $2 个练习中已完成 $1 个。
progress.next: 下一个：$1

reset.saved: 你的改动保存在 $1
reset.start: $1 已恢复成最初的样子。
reset.level: $1 现在能通过第 1 到 $2 关。

project.written: "已写好 $1。$2 说明了要做什么，要填写的文件是 $3。下一步：\n  cd $4\n  $5"
project.fetching: 正在用 ${fetcher} 下载依赖。只需要这一次。
project.unfetched: "无法用 ${fetcher} 下载依赖：\n  $1\n这需要 ${fetcher} 和网络。使用离线包里的 locklab，则两样都不需要。"
project.no-runtime: "你的锁需要 ${runtime}，而 PATH 上没有 $1，或者版本太旧。\n请先安装，打开一个新的终端，再运行这条命令"
project.page: |
  # 自己写一把 Redis 锁

  （由模型翻译。如有出入，以英文为准。）

  请填写 [$1]($1)。它一开始根本不是锁。你需要 ${runtime}，不需要 Redis 服务器。

  ```sh
  locklab check --watch --lang zh    # 每次保存都评分，并展示下一种攻破你的锁的方法
  locklab hint --lang zh             # 一点提示；"hint 2" 给出思路，"hint 3" 给出改法
  locklab reset --level 3 --lang zh  # 赶上进度：得到一把能通过第 1 到 3 关的锁。你的代码存入 .bak 文件。
  locklab progress --lang zh
  ```

  ## 关卡

  $2
  ## 约定

  - `${try}` 只试一次。如果别人持有这个 key，就返回 `${busy}`，不执行业务。
  - Redis 出错时抛出异常，绝不返回 `${busy}`。业务的异常要传到调用方。
  - 从第 4 关起，如果 key 没有自始至终属于你，就抛出 `${lost}`。
  - 第 6 关要在 key 可能过期之前通知业务。${how-it-is-cancelled}

  `check` 在真实进程里运行你的锁，TTL 约为一秒。时间线从上往下读，`!!` 是故障，`✗` 是损害。
  它也会显示你的代码打印的内容。你可以在这个文件旁边添加别的文件。

  ## 在 IDE 里

  打开这个文件夹。${in-an-ide}

kit.page: |
  # locklab：从这里开始

  不需要网络、Redis 和 Maven。只要有其中之一：JDK 17、Python 3.10、Node 20、Go 1.26，或更高的版本。（由模型翻译。）

  **1.** 把整个文件夹拷到你的电脑上，在副本里打开终端。

  **2.** 把 `locklab` 加入这个终端的 `PATH`。ARM 电脑（例如 Apple 芯片的 Mac）选 `arm64`，其他电脑选 `amd64`。

  ```
  # Linux
  chmod +x */locklab; export PATH="$$PWD/linux-amd64:$$PATH"
  # macOS
  chmod +x */locklab; export PATH="$$PWD/darwin-arm64:$$PATH"
  # Windows，在 PowerShell 里
  $$env:Path = "$$PWD\windows-amd64;$$env:Path"
  ```

  **3.** 开始写你的锁。第 1 关应该不通过：这就是练习。

  ```
  locklab init java mylock --lang zh   # 或 python、node
  cd mylock
  locklab check --lang zh
  ```

  用 Go 的话，不用 `init`，改为 `cd go`。要填写的文件是 `exercises/mylock/lock.go`。

  ## 幻灯片、课文和游戏

  [网站](site/index.html)里有课文，还有幻灯片及其教案和讲稿。要玩游戏，请运行 `locklab serve`。

  ## 许可证

  locklab 使用 [MIT 许可证](go/LICENSE)。第三方代码的许可证就在代码旁边，位于 `libraries` 和 `go/vendor`。

shop.day: $1，$2。每种商品的库存是 $3。
shop.slow-wire: 在这里，卡顿可能拖住一条已经发出的语句，任何 context 都收不回它。
shop.order: $1 订了 $2
shop.bundle: $1 订了 $2 加 $3
shop.asks: 请求锁 $1
shop.gets: 拿到锁 $1
shop.loses: 丢锁：业务的 context 结束
shop.releases: 释放锁 $1
shop.reads: 读 $1：$2
shop.writes: 写 $1：$2
shop.drafts: 写 $1：$2，未提交
shop.commits: 提交 $1：$2
shop.stores: 保存 token $1
shop.refuses: 该行拒绝：$1
shop.not-sent: 语句没有发出：context 已结束
shop.confirms: 确认订单
shop.no-redis: 这家商店没有 Redis

books.right: ✓ 到目前为止，账是对的。
books.lost-update: 卖出 $1 件，$2 的库存却只少了 $3。
books.oversold: 库存只有 $2，却卖出了 $1 件。
books.sold-twice: $1 的订单卖了两次。出错并不代表第一次没有卖出，即使错误是 ErrLost。
books.not-ordered: $1 没有订 $2。
books.not-sold: $1 的订单确认了，数据库里却没有这笔销售。
books.sold-and-refused: $1 被告知“已售罄”，数据库里却有这笔销售。
books.half-sold: $1 被告知“已售罄”，两件商品里却有一件已经卖出。请在同一个 db.Transaction 里写入两件。
books.not-sold-out: $1 被告知“已售罄”，库存却还有 $2。
books.fails: 没有出任何问题，$1 的订单却失败了：$2
books.livelock: 两个订单轮流执行时，它们一直在运行，却永远不结束。它们各自拿到一把锁、放弃、再重试，而对方也在做同样的事。这是活锁。请找一个不需要重试的办法。
books.too-many: 你的代码无法评判，因为两个订单有超过 $1 种执行方式。不等待就重试的循环会造成这种情况。要等一把锁，请用 locklab.Do。
books.random: 你的代码每次的行为不一样，所以无法评判。随机休眠或随机选择都会这样。它只是让冲突变得少见，请找一个不靠运气的办法。
books.package-variable: 一个订单在等另一个订单，可是它们在不同的进程里，Redis 里也没有锁。所以你的代码把状态放在了包级变量里，比如互斥锁。两台真实的机器不会共享它。请使用锁或数据库。
books.deadlock: 一个订单在永远等一把锁，而这把锁的持有者自己也在等。

mailer.about: 用 SET NX 加锁，用脚本释放
mailer.cause: 释放用的 context 来自调用方的。它一旦取消，go-redis 就什么都不发。
mailer.hint-1: 没有人崩溃，时间也没有流逝。列出业务可能结束的各种方式。
mailer.hint-2: 调用方在业务期间放弃了。context 已经结束时，go-redis 会发出什么？
mailer.hint-3: 什么都不发，所以 key 还在。释放用的 context 要从 context.WithoutCancel(ctx) 派生。

billing.about: 用事务加锁
billing.cause: 即使 SETNX 失败，事务也会执行 PEXPIRE，所以每个被拒绝的客户端都会重置已挂掉的持有者的 TTL。
billing.hint-1: 持有者挂了，其他客户端不停重试。它的 key 还会过期吗？
billing.hint-2: 不管每条命令返回什么，事务都会把它们全部执行。被拒绝的客户端对 key 做了什么？
billing.hint-3: 它重置了 TTL。过期时间只能和值一起设置：SET key id NX PX ttl。

inventory.about: 用 WATCH 代替脚本
inventory.cause: WATCH 只保护 EXEC，而这个 DEL 是普通命令。key 可能在 GET 和 DEL 之间易主。
inventory.hint-1: 写下释放时发出的命令。客户端可能在任意两条之间卡住。
inventory.hint-2: key 变了，WATCH 会让某一条命令失败。是哪一条？它发出过吗？
inventory.hint-3: WATCH 只保护 EXEC。把 DEL 放进 tx.TxPipeline()，再调用 Exec。

backup.about: 能扛过错误的看门狗
backup.cause: 只有 Redis 响应了，业务才会得到通知。断连的持有者得不到响应，key 过期后还在继续。
backup.hint-1: 要发生什么，lost 才会被调用？
backup.hint-2: Redis 必须响应，而断连的持有者得不到响应。还有什么能在 key 过期之前调用 lost？
backup.hint-3: 用一个在 TTL 结束前触发的定时器调用 lost，每次续期得到确认就推迟它。从发出命令时开始计时。

payroll.about: 用脚本续期的看门狗
payroll.cause: key 不存在时，续期会重新创建它。在释放之后才到达的续期，会加上一把无主的锁。
payroll.hint-1: 一个正常的客户端就够了。它有两个 goroutine，各自都可能有命令在路上。
payroll.hint-2: 续期刚发出，业务就结束了，而释放先到达 Redis。续期会看到什么？
payroll.hint-3: 没有 key，于是它创建了一个。只给存在且存着你的 id 的 key 续期。

reports.about: 用一条命令续期的看门狗
reports.cause: SET XX 只问 key 是否存在，不问它是谁的。迟到的续期会用 A 的 id 覆盖 B 的。
reports.hint-1: A 卡住超过一个 TTL，B 拿到了锁。A 醒来后会发什么？
reports.hint-2: 续期。XX 只问 key 是否存在：之后这个 key 是谁的？
reports.hint-3: 又成了 A 的，而 B 还在执行业务。用一个先比较 id 的脚本来续期。

tickets.about: 用脚本加锁
tickets.cause: 响应丢失后 go-redis 会重发脚本，脚本把客户端自己的 key 当成了别人的。
tickets.hint-1: 一个客户端就够了。Redis 同意加锁，连接却在响应到达之前断了。
tickets.hint-2: 锁看不到错误，因为 go-redis 会重发命令。脚本第二次返回什么？
tickets.hint-3: 锁被占用，占用它的是客户端自己的 key。key 里已经是这个 id 时，让脚本返回成功。

coupons.about: 用计数器发 fencing token
coupons.cause: 主从切换丢了计数器，token 又从 1 开始，而商店见过这个数。
coupons.hint-1: 商店永远记得最大的 token。Redis 呢？
coupons.hint-2: 一个没见过计数器的从库接管了。下一个客户端会拿到哪个 token？
coupons.hint-3: 又是 1，商店会拒绝它。取计数器和 Redis 的 TIME（微秒）中较大的一个来发放，并保存它。

counter.about: 尽量缩短持锁时间的销售
counter.hint-1: 锁没有问题。哪些语句在锁里执行？
counter.hint-2: 两个订单可能都还没拿到锁，就读到了同样的库存。在锁外读到的值已经过时了。
counter.hint-3: 把 db.Stock 移进 locklab.Do 执行的那个函数。

members.about: 每个顾客、每种商品一个 key
members.hint-1: 两个顾客都订茶。写下他们各自锁的 key。
members.hint-2: 锁只能拦住请求同一个 key 的人。key 要按被修改的数据命名，而不是按修改它的人。
members.hint-3: 锁 "stock:"+order.Item。

ledger.about: 锁加事务
ledger.hint-1: 别的订单什么时候能看到事务的写入？锁又是什么时候释放的？
ledger.hint-2: 里层的函数先结束。所以在 A 提交之前，B 就能拿到锁，读到旧库存。
ledger.hint-3: 把两者对调：先加锁，再在锁的业务里开启事务。

bundles.about: 两种商品，各有一把锁
bundles.hint-1: 一个订单要茶配杯子，另一个要杯子配茶。它们各自先拿哪把锁？
bundles.hint-2: 各持一把锁，又等着另一把，两个看门狗永远在续期。只要大家按同一个顺序加锁，就不会成环。
bundles.hint-3: 给两个名字排序：first, second := min(order.Item, order.With), max(order.Item, order.With)。
bundles.afterwards: 在你自己的代码里，请调用 locklab.DoAll(ctx, lock, keys, work)，它会替你给任意多个 key 排序。

parcels.about: 不让顾客看到错误的销售
parcels.hint-1: A 卡住超过一个 TTL。锁会用两种方式告知此事。这段代码听到了吗？
parcels.hint-2: 锁会取消它交给业务的 context，语句用的却是外层的那个。另外，ErrLost 表示业务可能没有做完。
parcels.hint-3: 把业务函数的参数命名为 ctx，让语句用上它。原样返回 locklab.Do 的错误。

warehouse.about: 由数据库自己检查 token
warehouse.hint-1: A 的写入按时发出，却很晚才到，所以任何 context 都拦不住它。这一行记住什么，才能知道它迟到了？
warehouse.hint-2: 它见过的最大的 token。只检查写入是不够的：A 的写入可能在 B 的读和写之间到达。
warehouse.hint-3: 在 onRead 里拒绝小于 row.Token 的 token，然后把它存进去。在 onWrite 里只接受等于 row.Token 的 token。

lastone.about: 最后一件商品，而且没有锁
lastone.hint-1: 别的练习需要锁，是因为一次销售要两条语句。非得两条吗？
lastone.hint-2: 对同一行，数据库一次只执行一条语句。让一条语句既检查库存，又扣减库存。
lastone.hint-3: 只调用一次 db.Update。在它的函数里，row.Stock() < 1 就返回 shop.ErrSoldOut，否则调用 row.SetStock(row.Stock() - 1)。
