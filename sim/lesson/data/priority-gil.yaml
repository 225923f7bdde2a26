title: {en: A GIL with priorities, zh: 带优先级的 GIL}
look:
  en: In this proposal, which CPython never adopted, the server gets the GIL from the computing thread at once.
  zh: 在这个 CPython 从未采纳的提案里，服务器可以立刻从计算线程那里得到 GIL。
question:
  text:
    en: Suppose that a thread which comes back from I/O could have the GIL at once. That would end the convoy effect. Who would pay for it?
    zh: 假如从 I/O 返回的线程可以立刻得到 GIL，护航效应就消失了。代价由谁承担？
  choices:
    - text: {en: Nobody, zh: 没有代价}
      why:
        en: There is still one GIL. Each moment that the server holds it, and each switch, is taken from another thread.
        zh: GIL 仍然只有一把。服务器持有它的时间，还有每次切换的时间，都是从别的线程那里挤出来的。
    - text: {en: The CPU-bound thread, zh: 计算密集型线程}
      why:
        en: It is stopped for every socket call, and each stop costs two context switches.
        zh: 每次套接字调用都会打断它，每打断一次就有两次上下文切换。
    - text: {en: The client, zh: 客户端}
      why:
        en: The client gains most, because its replies come sooner. It is in another process, and does not share this GIL.
        zh: 客户端受益最大，因为响应更快了。它在另一个进程里，并不使用这把 GIL。
  answer: 1
explanation:
  en: |
    This GIL follows a proposal that David Beazley made in 2010. CPython never adopted it. It sorts threads by how they last released the GIL. One that had to be asked is CPU-bound, and any other is I/O-bound. An I/O-bound thread may ask for the GIL at once. A multilevel feedback queue in an operating system uses the same idea.

    That ends the convoy effect. The server answers {rate} requests a second, where the standard GIL gives {stock_rate}.

    The CPU-bound thread pays. It is stopped for every socket call, and keeps only {work} of its speed. A scheduler can choose who waits, but it cannot make one GIL serve two threads at once.
  zh: |
    这种 GIL 依据的是 David Beazley 在 2010 年提出的方案，CPython 从未采纳。它按线程上一次释放 GIL 的方式分类：被请求才释放的算计算密集型，主动释放的算 I/O 密集型。I/O 密集型线程不必等满间隔，可以立即发出请求。操作系统的多级反馈队列调度用的也是这个思路。

    护航效应就此消失。服务器每秒处理 {rate} 个请求，而现行的 GIL 只有 {stock_rate} 个。

    代价由计算密集型线程承担：每次套接字调用都会打断它，它的速度只有原来的 {work}。调度器可以决定让谁等，却不能让一把 GIL 同时为两个线程服务。
experiment:
  python: priority-gil
  cores: 3
  duration: 40ms
  threads:
    - name: server
      steps:
        - {repeat: forever, steps: [recv: request, send: reply]}
    - name: crunch
      steps:
        - {repeat: forever, steps: [countdown: 1000]}
    - name: client
      process: true
      steps:
        - {repeat: forever, steps: [send: request, recv: reply]}
listing: |
  import multiprocessing, socket, threading

  def server(sock):
      while True:
          data = sock.recv(1)
          sock.send(data)

  def crunch():  # CPU-bound
      while True:
          n = 1000
          while n > 0:
              n -= 1

  def client(sock):
      while True:
          sock.send(b"x")
          sock.recv(1)  # wait for the reply

  if __name__ == "__main__":
      near, far = socket.socketpair()
      multiprocessing.Process(target=client,
                              args=(far,)).start()
      threading.Thread(target=crunch).start()
      server(near)
lines:
  threads[0].steps[0].steps[0]: data = sock.recv
  threads[0].steps[0].steps[1]: sock.send(data)
  threads[1].steps[0]: while n > 0
  threads[2].steps[0].steps[0]: sock.send(b"x")
  threads[2].steps[0].steps[1]: wait for the reply
comments:
  CPU-bound: {zh: 计算密集型}
  wait for the reply: {zh: 等待响应}
show: {lanes: [gil, threads], hide: [client], marks: [drop-request], figures: [rate]}
variants:
  - id: proposal
    label: {en: The proposal, zh: 提案中的 GIL}
    headline:
      en: The server asks for the GIL at once, and answers {rate} requests a second.
      zh: 服务器立即请求 GIL，每秒处理 {rate} 个请求。
    view: {at: turn, thread: server, nth: 50, after: 60us}
  - id: stock
    label: {en: The standard GIL, zh: 现行的 GIL}
    headline:
      en: The server waits an interval after each call, and answers {stock_rate} requests a second.
      zh: 服务器每次调用之后都要等一个间隔，每秒处理 {stock_rate} 个请求。
    with: [python=3.13, duration=300ms]
    view: {after: 32ms}
beats:
  - id: standard
    number: 1
    variant: stock
    caption:
      en: Under the standard GIL, the server waits a whole interval before it may ask. It answers {stock_rate} requests a second.
      zh: 在现行的 GIL 下，服务器要等满一个间隔才能发出请求，每秒只处理 {stock_rate} 个请求。
  - id: proposal
    number: 2
    variant: proposal
    caption:
      en: Under the proposal, an I/O-bound thread asks at once. Its waits last microseconds, and it answers {rate} requests a second.
      zh: 按照提案，I/O 密集型线程可以立即发出请求，每次只等几微秒，每秒能处理 {rate} 个请求。
  - id: price
    number: 3
    variant: stock
    beside: proposal
    view: {after: 32ms}
    show: {lanes: [threads], hide: [client], figures: [rate]}
    caption:
      en: The CPU-bound thread pays. It is stopped so often that it keeps only {work} of its speed.
      zh: 代价由计算密集型线程承担：它被频繁打断，速度只有原来的 {work}。
try:
  - text:
      en: Under the proposal, set the switch interval to 1 ms. Does that speed up the server, as it did in the convoy?
      zh: 在提案中的 GIL 下，把切换间隔改成 1 ms。服务器会像护航效应一课里那样变快吗？
    answer:
      en: Hardly. Once a thread counts as I/O-bound, it no longer waits for the interval.
      zh: 几乎不会。线程一旦被认定为 I/O 密集型，就不必再等满间隔。
    variant: proposal
    with: [switch_interval=1ms]
    claim: it.threads.server.loops / it.wall_s < 1.2 * rate
  - text:
      en: Change the Python to 3.14t, which has no GIL. Who pays now?
      zh: 把 Python 改成没有 GIL 的 3.14t。现在由谁付出代价？
    answer:
      en: Neither thread waits for the other. Each has its own core, so there is nothing to schedule.
      zh: 两个线程都不用等对方。它们各用一个核心，也就不需要调度了。
    variant: proposal
    with: [python=3.14t]
    claim: it.threads.server.loops / it.wall_s > rate && it.threads.crunch.cpu_s > 0.95 * it.wall_s
figures:
  rate:
    is: proposal.threads.server.loops / proposal.wall_s
    label: {en: Requests a second, zh: 每秒请求数}
  stock_rate:
    is: stock.threads.server.loops / stock.wall_s
    label: {en: Requests a second, zh: 每秒请求数}
  work:
    is: percent(proposal.threads.crunch.loops / proposal.wall_s / (stock.threads.crunch.loops / stock.wall_s))
    label: {en: Speed of the computing thread, zh: 计算线程的速度}
claims:
  - rate > 50 * stock_rate && !has(proposal.findings.convoy) && has(stock.findings.convoy)
  - work < 0.8
