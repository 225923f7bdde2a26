title: {en: The convoy effect, zh: 护航效应}
look:
  en: The server needs the GIL for only microseconds, but waits 5 ms for it after every socket call.
  zh: 服务器每次只需要持有 GIL 几微秒，可每调用一次套接字，就要为它等上 5 ms。
question:
  text:
    en: An echo server answers tens of thousands of requests a second. You add one CPU-bound thread to its process. How many does it answer now?
    zh: 一个回显服务器每秒能处理几万个请求。在它的进程里再加一个计算密集型线程，每秒还能处理多少？
  choices:
    - text: {en: About half as many, zh: 大约一半}
      why:
        en: That would be so if the two threads shared the time equally. But the server gives up the GIL after microseconds, and the other thread keeps it for 5 ms.
        zh: 两个线程平分时间才会这样。可服务器只用几微秒就让出 GIL，另一个线程一拿就是 5 ms。
    - text: {en: "Just as many, because a core is free", zh: 和原来一样，因为还有空闲的核心}
      why:
        en: The server needs the GIL between its socket calls, and a free core does not give it that.
        zh: 服务器在两次套接字调用之间需要 GIL，空闲的核心帮不上忙。
    - text: {en: About a hundred, zh: 大约一百个}
      why:
        en: A request needs `recv` and `send`. After each, the server waits 5 ms for the GIL, so a request takes 10 ms.
        zh: 一个请求需要 `recv` 和 `send` 两次调用，每次之后都要等 5 ms 才能拿回 GIL，所以一个请求要 10 ms。
  answer: 2
explanation:
  en: |
    Every socket call releases the GIL, even one that does not block. The CPU-bound thread takes it at once. The I/O-bound server must then wait a whole switch interval before it may ask for it back.

    A request needs two calls, so it costs two intervals. The server falls from {alone_rate} requests a second to {busy_rate}. Short jobs queue behind a long one, like cars behind a slow truck: this is the convoy effect. An operating system would run the I/O-bound thread first, but the GIL has no such rule.

    A shorter interval helps: {short_rate} requests a second at 1 ms, and {tiny_rate} at 10 µs. The price is more context switches, which leave the computing thread {tiny_work} of its speed. The real cure is to move that thread to another process, which gives {apart_rate}.
  zh: |
    每次套接字调用都会释放 GIL，哪怕它并不阻塞。计算密集型线程会立刻拿走 GIL，I/O 密集型的服务器线程必须等满一个切换间隔，才能请求对方释放。

    一个请求需要两次调用，也就要等两个间隔，服务器从每秒 {alone_rate} 个请求跌到 {busy_rate} 个。短作业排在长作业后面，就像一队小汽车跟在一辆慢吞吞的卡车后面，这就是护航效应。操作系统会优先调度 I/O 密集型线程，GIL 却没有这样的规则。

    缩短间隔有帮助：1 ms 时每秒 {short_rate} 个请求，10 µs 时 {tiny_rate} 个。代价是上下文切换更频繁，计算线程的速度只有原来的 {tiny_work}。根本的办法是把计算移到另一个进程，这样每秒能处理 {apart_rate} 个。
experiment:
  python: "3.13"
  cores: 3
  duration: 300ms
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
show: {lanes: [gil, threads], hide: [client], figures: [rate]}
variants:
  - id: busy
    label: {en: Beside a computing thread, zh: 加入计算线程}
    headline:
      en: The server waits for the GIL after each call, and answers {busy_rate} requests a second.
      zh: 服务器每次调用之后都要等 GIL，每秒只处理 {busy_rate} 个请求。
    view: {after: 32ms}
  - id: alone
    label: {en: The server alone, zh: 只有服务器}
    headline:
      en: Nobody else wants the GIL, so the server answers {alone_rate} requests a second.
      zh: 没有别的线程争用 GIL，服务器每秒处理 {alone_rate} 个请求。
    replace:
      - {old: "def crunch():  # CPU-bound\n    while True:\n        n = 1000\n        while n > 0:\n            n -= 1\n\n", new: ""}
      - {old: "    threading.Thread(target=crunch).start()\n", new: ""}
      - {old: ", threading", new: ""}
    lines:
      threads[0].steps[0].steps[0]: data = sock.recv
      threads[0].steps[0].steps[1]: sock.send(data)
      threads[1].steps[0].steps[0]: sock.send(b"x")
      threads[1].steps[0].steps[1]: wait for the reply
    with: [threads.crunch=, duration=10ms]
    view: {at: turn, thread: server, nth: 20, after: 70us}
  - id: short
    label: {en: A 1 ms interval, zh: 间隔 1 ms}
    headline:
      en: Each wait is shorter, so the server answers {short_rate} requests a second.
      zh: 每次等待变短了，服务器每秒处理 {short_rate} 个请求。
    replace:
      - {old: "socket, threading", new: "socket, sys, threading"}
      - {old: "    near, far", new: "    sys.setswitchinterval(0.001)\n    near, far"}
    with: [switch_interval=1ms, duration=100ms]
    view: {after: 32ms}
  - id: tiny
    label: {en: A 10 µs interval, zh: 间隔 10 µs}
    headline:
      en: The server answers {tiny_rate} requests a second, and the computing thread keeps {tiny_work} of its speed.
      zh: 服务器每秒处理 {tiny_rate} 个请求，计算线程的速度是原来的 {tiny_work}。
    like: short
    replace: [{old: "(0.001)", new: "(0.00001)"}]
    with: [switch_interval=10us, duration=20ms]
    view: {after: 600us}
  - id: apart
    label: {en: Computing in a process, zh: 计算放进另一个进程}
    headline:
      en: The computing has its own GIL, so the server answers {apart_rate} requests a second.
      zh: 计算有了自己的 GIL，服务器每秒处理 {apart_rate} 个请求。
    replace: [{old: threading.Thread, new: multiprocessing.Process}, {old: ", threading", new: ""}]
    with: [threads.crunch.process=true, duration=10ms]
    view: {at: turn, thread: server, nth: 20, after: 70us}
beats:
  - id: alone
    number: 1
    variant: alone
    show: {lanes: [gil, threads], hide: [client]}
    view: {at: turn, thread: server, nth: 20, after: 36us}
    caption:
      en: The server releases the GIL for each `recv` and `send`. Alone, it gets it back at once, and answers {alone_rate} requests a second.
      zh: 服务器每次调用 `recv` 和 `send` 都会释放 GIL。独自运行时，它马上就能拿回来，每秒处理 {alone_rate} 个请求。
  - id: convoy
    number: 2
    variant: busy
    show: {lanes: [gil, threads], hide: [client]}
    figures: [alone_rate]
    caption:
      en: Add a CPU-bound thread. After each `recv` and each `send`, the server waits a whole interval. That leaves {busy_rate} requests a second.
      zh: 加入一个计算密集型线程。每次 `recv` 和 `send` 之后，服务器都要等满一个间隔，每秒只能处理 {busy_rate} 个请求。
  - id: shorter
    variant: busy
    beside: short
    show: {lanes: [threads], hide: [client]}
    caption:
      en: The interval sets the pace. At 1 ms, each wait is shorter, and the server goes from {busy_rate} requests a second to {short_rate}.
      zh: 快慢由切换间隔决定。间隔改为 1 ms，每次等待都变短，每秒处理的请求从 {busy_rate} 个增加到 {short_rate} 个。
  - id: tiny
    number: 3
    variant: tiny
    show: {lanes: [gil, threads], hide: [client]}
    caption:
      en: At 10 µs it answers {tiny_rate} a second. But context switches take time, and the computing thread keeps only {tiny_work} of its speed.
      zh: 间隔为 10 µs 时，每秒能处理 {tiny_rate} 个。但上下文切换也要花时间，计算线程的速度只有原来的 {tiny_work}。
  - id: apart
    number: 4
    variant: apart
    show: {lanes: [gil, threads], hide: [client]}
    view: {at: turn, thread: server, nth: 20, after: 36us}
    figures: [alone_rate]
    caption:
      en: The real cure is another process, with its own GIL. Nobody waits, and the server answers {apart_rate} requests a second.
      zh: 根本的办法是另开一个进程，让计算有自己的 GIL。谁也不用等，服务器每秒处理 {apart_rate} 个请求。
try:
  - text:
      en: Give the machine eight cores. Does the server get faster?
      zh: 把核心数改成 8。服务器会变快吗？
    answer:
      en: No. It waits for the GIL, and there is still only one.
      zh: 不会。它等的是 GIL，而 GIL 仍然只有一把。
    variant: busy
    with: [cores=8]
    claim: it.threads.server.loops / it.wall_s < 1.2 * busy_rate
  - text:
      en: Set the switch interval to 10 ms. Work out the rate before you look.
      zh: 把切换间隔改成 10 ms。先算一算每秒能处理多少请求，再看结果。
    answer:
      en: About 50 a second. Each request waits twice, so it takes 20 ms.
      zh: 每秒约 50 个。每个请求要等两次，共 20 ms。
    variant: busy
    with: [switch_interval=10ms]
    claim: within(it.threads.server.loops / it.wall_s, 44, 56)
figures:
  alone_rate:
    is: alone.threads.server.loops / alone.wall_s
    label: {en: "Requests a second, alone", zh: 每秒请求数（独自运行）}
  busy_rate:
    is: busy.threads.server.loops / busy.wall_s
    label: {en: "Requests a second, at 5 ms", zh: 每秒请求数（间隔 5 ms）}
  short_rate:
    is: short.threads.server.loops / short.wall_s
    label: {en: "Requests a second, at 1 ms", zh: 每秒请求数（间隔 1 ms）}
  tiny_rate:
    is: tiny.threads.server.loops / tiny.wall_s
    label: {en: "Requests a second, at 10 µs", zh: 每秒请求数（间隔 10 µs）}
  apart_rate:
    is: apart.threads.server.loops / apart.wall_s
    label: {en: "Requests a second, with two processes", zh: 每秒请求数（两个进程）}
  tiny_work:
    is: percent(tiny.threads.crunch.loops / tiny.wall_s / (apart.threads.crunch.loops / apart.wall_s))
    label: {en: Speed of the computing thread, zh: 计算线程的速度}
claims:
  - alone_rate > 20000 && !has(alone.findings)
  - within(busy_rate, 80, 140) && has(busy.findings.convoy)
  - short_rate > 3 * busy_rate && tiny_rate > 3 * short_rate
  - within(tiny_work, 0.5, 0.97)
  - apart_rate > 0.7 * alone_rate
