title: {en: The event loop, zh: 事件循环}
look:
  en: One thread serves every task in short turns, until one task computes and all the others have to wait.
  zh: 一个线程轮流为各个任务服务；一旦某个任务开始长时间计算，其余任务就只能等着。
question:
  variant: stall
  text:
    en: One task computes for a long time, and stops an event loop. You move that work to another thread. How well does the loop run now?
    zh: 一个任务长时间计算，卡住了事件循环。把这部分计算移到另一个线程之后，事件循环的表现如何？
  choices:
    - text: {en: As well as with no heavy work, zh: 和没有繁重计算时一样好}
      why:
        en: That would need a second GIL. The other thread runs Python, so the loop must share the GIL with it.
        zh: 那得有第二把 GIL 才行。另一个线程也在运行 Python，事件循环必须和它争用同一把 GIL。
    - text: {en: "It is stopped, just as before", zh: 和之前一样被卡住}
      why:
        en: A task cannot be interrupted, but a thread can. The loop asks for the GIL, and gets it after a switch interval.
        zh: 任务不能被打断，线程却可以。事件循环申请 GIL，等一个切换间隔就能拿到。
    - text: {en: "It runs, but each reply is late", zh: 能运行，但每次响应都有延迟}
      why:
        en: The loop releases the GIL each time that it polls for I/O, and must then wait to get it back.
        zh: 事件循环每次轮询 I/O 都会释放 GIL，之后必须等待才能重新获得。
  answer: 2
explanation:
  en: |
    An event loop gives concurrency with one thread. Each task runs until it reaches an `await` that must wait, and then the loop runs another. That suits I/O-bound work. Twenty requests take {loop_time} as tasks, {threads_time} as threads and {processes_time} as processes.

    But nothing can interrupt a task. While one computes, all the others stand still, and a reply is up to {stall_late} late.

    Moving the work to a thread frees the loop, but brings the GIL back. Every poll for I/O releases the GIL, and the loop then waits a switch interval for it. A reply is now up to {thread_late} late. In another process, the work has its own GIL, and the delay is {process_late}.

    So give blocking calls to a thread, and CPU-bound Python to a process.
  zh: |
    事件循环用一个线程实现并发：每个任务（协程）一直运行到需要等待的 `await`，事件循环再去运行别的任务。这很适合 I/O 密集型的工作。处理二十个请求，用协程要 {loop_time}，用线程要 {threads_time}，用进程要 {processes_time}。

    但协程是协作式调度的，不会被抢占。只要有一个任务在计算，其余任务就全部停住，响应最多延迟 {stall_late}。

    把计算移到线程里，事件循环不再被卡住，却又遇到了 GIL：每次轮询 I/O 都会释放 GIL，之后要等一个切换间隔才能拿回来，响应最多延迟 {thread_late}。移到另一个进程里，计算就有了自己的 GIL，延迟只有 {process_late}。

    所以，阻塞调用交给线程，计算密集型的 Python 代码交给进程。
experiment:
  python: "3.13"
  cores: 2
  threads:
    - name: loop
      steps:
        - tasks: 3
          steps:
            - sleep: uniform 0ms 300ms
            - {repeat: 12, every: 20ms, deadline: 20ms, steps: [io: 50us, python: 500us]}
            - python: 100ms
program: |
  import asyncio, time

  COUNT = 2_000_000
  answered = 0

  def compute(n):
      while n > 0:
          n -= 1

  async def replies():
      global answered
      late = 0
      for _ in range(16):
          due = time.perf_counter() + 0.005
          await asyncio.sleep(0.005)
          late = max(late, time.perf_counter() - due)
          compute(30_000)  # one reply
          answered += 1
      print(f"worst delay: {late * 1000:.1f} ms")

  async def report():
      await asyncio.sleep(0.020)
      compute(COUNT)

  async def main():
      await asyncio.gather(replies(), report())

  if __name__ == "__main__":
      asyncio.run(main())
comments:
  one reply: {zh: 处理一次请求}
  wait for an answer: {zh: 等待响应}
show: {lanes: [threads], hide: [ExecutorManager, Thread-1 (_do_shutdown)], variables: [answered]}
variants:
  - id: stall
    label: {en: A task computes, zh: 任务里做计算}
    headline:
      en: While one task computes, no other can run. A reply is {stall_late} late.
      zh: 一个任务计算时，其他任务都无法运行，响应延迟了 {stall_late}。
  - id: thread-pool
    label: {en: Compute in a thread, zh: 在线程里计算}
    headline:
      en: The loop runs, but waits for the GIL. A reply is up to {thread_late} late.
      zh: 事件循环能运行，但要等 GIL，响应最多延迟 {thread_late}。
    replace:
      - {old: "compute(COUNT)", new: "await asyncio.to_thread(compute, COUNT)"}
    with:
      - "threads.loop.steps[0].steps[1].steps=[python: 500us]"
      - "threads.loop.steps[0].steps[2]={submit: pool}"
      - "threads[1]={name: executor, daemon: true, steps: [{repeat: forever, steps: [{get: pool, steps: [python: 100ms]}]}]}"
  - id: process-pool
    label: {en: Compute in a process, zh: 在进程里计算}
    headline:
      en: The work has its own GIL, so a reply is at most {process_late} late.
      zh: 计算有自己的 GIL，响应最多只延迟 {process_late}。
    like: thread-pool
    replace:
      - {old: "import asyncio, time\n", new: "import asyncio, time\nfrom concurrent.futures import ProcessPoolExecutor\n"}
      - {old: "await asyncio.to_thread(compute, COUNT)", new: "loop = asyncio.get_running_loop()\n    await loop.run_in_executor(pool, compute, COUNT)"}
      - {old: "    asyncio.run(", new: "    with ProcessPoolExecutor(1) as pool:\n        asyncio.run("}
    with: [threads.executor.process=true]
  - id: loop
    label: {en: 20 tasks in one thread, zh: 一个线程里的 20 个协程}
    show: {lanes: [threads]}
    headline:
      en: One thread waits for all the requests at once, and is done in {loop_time}.
      zh: 一个线程同时等待所有请求，{loop_time} 就完成了。
    program: |
      import asyncio

      REQUESTS = 20

      async def request():
          await asyncio.sleep(0.020)  # wait for an answer

      async def main():
          tasks = [request() for _ in range(REQUESTS)]
          await asyncio.gather(*tasks)
          print(REQUESTS, "requests done")

      asyncio.run(main())
    with: ["threads.loop.steps=[{tasks: 20, steps: [io: 20ms]}]"]
  - id: threads
    label: {en: 20 threads, zh: 20 个线程}
    show: {lanes: [threads]}
    headline:
      en: With a thread for each request, they are done in {threads_time}.
      zh: 每个请求用一个线程，{threads_time} 完成。
    program: |
      import time
      from threading import Thread

      REQUESTS = 20

      def request():
          time.sleep(0.020)  # wait for an answer

      if __name__ == "__main__":
          workers = [Thread(target=request)
                     for _ in range(REQUESTS)]
          for worker in workers:
              worker.start()
          for worker in workers:
              worker.join()
          print(REQUESTS, "requests done")
    with: ["threads=[{name: main, steps: [start: request, join: request]}, {name: request, count: 20, steps: [io: 20ms]}]"]
  - id: processes
    label: {en: 20 processes, zh: 20 个进程}
    show: {lanes: [threads]}
    headline:
      en: With a process for each request, they are done in {processes_time}.
      zh: 每个请求用一个进程，{processes_time} 完成。
    like: threads
    replace: [{old: threading, new: multiprocessing}, {old: Thread, new: Process}]
    with: [threads.request.process=true]
beats:
  - id: threads
    number: 1
    variant: threads
    show: {lanes: [threads], hide: [MainThread], figures: [output]}
    caption:
      en: Twenty requests each wait for an answer. With a thread for each, the waits overlap, and all are done in {threads_time}.
      zh: 二十个请求都要等待响应。每个请求用一个线程，等待就能重叠，{threads_time} 全部完成。
  - id: loop
    number: 2
    variant: threads
    beside: loop
    show: {lanes: [threads], figures: [output]}
    caption:
      en: An event loop overlaps the same waits in a single thread. It takes {loop_time}, against {threads_time}.
      zh: 事件循环只用一个线程，就让同样的等待重叠起来，用时 {loop_time}，而多线程是 {threads_time}。
  - id: stall
    number: 3
    variant: stall
    caption:
      en: But tasks take turns only at `await`. While one computes, the short replies stop, and one is {stall_late} late.
      zh: 但任务只在 `await` 处切换。一个任务计算时，其他请求都得不到响应，延迟达 {stall_late}。
  - id: thread
    number: 4
    variant: stall
    beside: thread-pool
    caption:
      en: Move the computing to a thread. The replies go on, but each must wait for the GIL. The worst delay falls from {stall_late} to {thread_late}.
      zh: 把计算移到线程里，响应不再中断，但每次都要先等 GIL。最大延迟从 {stall_late} 降到 {thread_late}。
  - id: process
    number: 5
    variant: process-pool
    caption:
      en: Move it to a process, which has its own GIL. The replies keep their pace, and are at most {process_late} late.
      zh: 移到有自己 GIL 的进程里，响应就能保持原来的节奏，最多只延迟 {process_late}。
try:
  - text:
      en: Run the task that computes on 3.14t, which has no GIL. Are the replies on time?
      zh: 在没有 GIL 的 3.14t 上运行“任务里做计算”。响应准时了吗？
    answer:
      en: No. All tasks run in one thread, so the GIL was never what stopped them.
      zh: 没有。所有任务都在同一个线程里运行，卡住它们的本来就不是 GIL。
    variant: stall
    with: [python=3.14t]
    claim: last(it.printed) > 30
  - text: {en: Now run “Compute in a thread” on 3.14t., zh: 再在 3.14t 上运行“在线程里计算”。}
    answer:
      en: The replies are on time. With no GIL, the loop and the other thread each use a core.
      zh: 响应准时了。没有 GIL，事件循环和计算线程可以各用一个核心。
    variant: thread-pool
    with: [python=3.14t]
    claim: last(it.printed) < 2
  - text:
      en: Set `REQUESTS` to 500, with tasks and then with threads. Which grows more?
      zh: 把 `REQUESTS` 改成 500，分别用协程和线程运行。哪个用时增加得更多？
    answer:
      en: The threads. The operating system must start each of them, while a task is only a Python object.
      zh: 线程。每个线程都要由操作系统创建，而一个任务只是一个 Python 对象。
    variant: threads
    with: [REQUESTS=500]
    claim: it.wall_s - threads_time > 2 * 25 * (loop_time - 0.020)
figures:
  loop_time:
    is: time(loop.wall_s)
    label: {en: Event loop, zh: 事件循环}
  threads_time:
    is: time(threads.wall_s)
    label: {en: Threads, zh: 多线程}
  processes_time:
    is: time(processes.wall_s)
    label: {en: Processes, zh: 多进程}
  stall_late:
    is: time(last(stall.printed) / 1000)
    label: {en: "Worst delay, computing in a task", zh: 最大延迟（任务里计算）}
  thread_late:
    is: time(last(thread_pool.printed) / 1000)
    label: {en: "Worst delay, with a thread", zh: 最大延迟（线程里计算）}
  process_late:
    is: time(last(process_pool.printed) / 1000)
    label: {en: "Worst delay, with a process", zh: 最大延迟（进程里计算）}
claims:
  - loop_time < threads_time && threads_time < processes_time
  - stall_late > 0.05
  - within(thread_late, 0.005, stall_late / 3)
  - process_late < 0.002 && !has(process_pool.findings)
