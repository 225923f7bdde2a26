title: {en: I/O-bound work in threads, zh: I/O 密集型任务与多线程}
look:
  en: All three threads wait at the same time, because a waiting thread does not need the GIL.
  zh: 三个线程同时在等待，因为等待中的线程不需要 GIL。
question:
  text:
    en: Three threads each wait 0.1 s, as if for a download. There is one GIL, and there are two cores. How long does the program take?
    zh: 三个线程各等待 0.1 秒，就像在等下载完成。GIL 只有一把，核心有两个。整个程序用时多少？
  choices:
    - text: {en: About 0.1 s, zh: 约 0.1 秒}
      why:
        en: A thread releases the GIL before it waits, so all three waits happen at the same time.
        zh: 线程在等待之前会释放 GIL，所以三段等待同时进行。
    - text: {en: About 0.2 s, zh: 约 0.2 秒}
      why:
        en: That would be so if each wait needed a core. A waiting thread uses no core, so two cores are no limit.
        zh: 如果等待也要占用核心，才会是这样。等待中的线程不占核心，所以不受核心数的限制。
    - text: {en: About 0.3 s, zh: 约 0.3 秒}
      why:
        en: That would be so if a thread kept the GIL while it waited. It needs the GIL only to run Python code.
        zh: 如果线程在等待时仍持有 GIL，才会是这样。其实只有执行 Python 代码才需要 GIL。
  answer: 0
explanation:
  en: |
    A task is I/O-bound when it spends its time waiting for input or output (I/O): the network, a disk or a database. Here `time.sleep` stands for that wait.

    A thread releases the GIL before it waits, so any number of threads can wait at once. Three waits take {in_turn_time} one after another, and {three_time} in threads. 400 waits would take 40 s one after another, and take {threads_time} in threads.

    Processes can wait at once too, but they are slower to start: about {process_cost} each, against {thread_cost} for a thread. 400 of them take {processes_time}.

    So threads suit I/O-bound work, and the GIL costs it almost nothing.
  zh: |
    时间主要花在等待输入输出（I/O）上的任务，叫作 I/O 密集型任务，例如等待网络、磁盘或数据库。这里用 `time.sleep` 代表这种等待。

    线程在等待之前会释放 GIL，所以任意多个线程都可以同时等待。三次等待依次进行要 {in_turn_time}，用多线程只要 {three_time}。400 次等待依次进行要 40 秒，用多线程只要 {threads_time}。

    多个进程也可以同时等待，但进程启动得慢：每个约 {process_cost}，而线程只要 {thread_cost}。400 个进程用时 {processes_time}。

    所以多线程适合 I/O 密集型任务，GIL 对这类任务几乎没有影响。
program: |
  import time
  from threading import Thread

  TASKS = 3

  def download():
      time.sleep(0.1)  # waits without the GIL

  if __name__ == "__main__":
      for _ in range(TASKS):
          Thread(target=download).start()
comments:
  needs the GIL: {zh: 需要 GIL}
  waits without the GIL: {zh: 等待时不持有 GIL}
experiment:
  python: "3.13"
  cores: 2
  threads:
    - {name: main, steps: [start: sleeper, join: sleeper]}
    - {name: sleeper, count: 400, steps: [sleep: 100ms]}
measured: threads
show: {lanes: [threads], hide: [MainThread]}
variants:
  - id: three
    label: {en: Three threads, zh: 三个线程}
    with: [threads.sleeper.count=3]
    headline:
      en: The three waits overlap, and take {three_time} in all.
      zh: 三段等待相互重叠，总共用时 {three_time}。
  - id: in-turn
    label: {en: No threads, zh: 不用多线程}
    no_steps: true
    replace:
      - {old: "from threading import Thread\n", new: ""}
      - {old: Thread(target=download).start(), new: download()}
    show: {lanes: [threads]}
    headline:
      en: With no threads each wait begins when the last one ends. They take {in_turn_time} in all.
      zh: 不用多线程，上一次等待结束，下一次才开始，总共用时 {in_turn_time}。
  - id: work
    label: {en: "A little work, then a wait", zh: 先做一点计算，再等待}
    no_steps: true
    replace:
      - {old: "    time.sleep(0.1)", new: "    for _ in range(200000):  # needs the GIL\n        pass\n    time.sleep(0.02)"}
    show: {lanes: [gil, threads], hide: [MainThread]}
    headline:
      en: Each thread holds the GIL while it works, and releases it to wait.
      zh: 每个线程在计算时持有 GIL，等待时就把它释放。
  - id: threads
    label: {en: 400 threads, zh: 400 个线程}
    with: [TASKS=400]
    headline:
      en: 400 waits of 0.1 s overlap, and take {threads_time} in all.
      zh: 400 次 0.1 秒的等待相互重叠，总共用时 {threads_time}。
  - id: processes
    label: {en: 400 processes, zh: 400 个进程}
    with: [threads.sleeper.process=true]
    # As steps, because to fork a program 400 times would make the lesson slow to open.
    listing: |
      import time
      from multiprocessing import Process

      TASKS = 400

      def download():
          time.sleep(0.1)  # waits without the GIL

      if __name__ == "__main__":
          for _ in range(TASKS):
              Process(target=download).start()
    lines:
      threads[0].steps[0]: Process(target
      threads[1].steps[0]: time.sleep
    show: &many {lanes: [threads], hide: [MainThread, main]}
    headline:
      en: 400 processes take {processes_time}, and most of that goes on starting them.
      zh: 400 个进程用时 {processes_time}，其中大部分花在启动进程上。
beats:
  - id: in-turn
    variant: in-turn
    show: {lanes: [threads], figures: [code]}
    caption:
      en: A download mostly waits, so it is I/O-bound. Three of them, one after another, take {in_turn_time}.
      zh: 下载的时间主要花在等待上，属于 I/O 密集型任务。三次下载依次进行，用时 {in_turn_time}。
  - id: three-threads
    variant: in-turn
    beside: three
    caption:
      en: "In three threads the waits overlap: {in_turn_time} becomes {three_time}."
      zh: 用三个线程，等待就能相互重叠：用时从 {in_turn_time} 缩短到 {three_time}。
  - id: release
    variant: work
    caption:
      en: Why? A thread holds the GIL only while it runs Python code. It releases the GIL before it waits, and the next thread can run.
      zh: 为什么？线程只在执行 Python 代码时才持有 GIL。它在等待之前释放 GIL，下一个线程就能运行了。
  - id: many-threads
    number: 1
    variant: threads
    figures: [all_waits]
    caption:
      en: It works for 400 threads too. Their 40 seconds of waiting take only {threads_time}.
      zh: 400 个线程也是如此：总共 40 秒的等待，只用了 {threads_time}。
  - id: many-processes
    number: 2
    variant: threads
    beside: processes
    show: *many
    caption:
      en: Processes are slow to start. 400 threads take {threads_time}, and 400 processes take {processes_time}.
      zh: 进程启动得慢。400 个线程用时 {threads_time}，400 个进程用时 {processes_time}。
try:
  - text:
      en: Give the machine one core, and set `TASKS` to 20. How long does it take now?
      zh: 把核心数改成 1，把 `TASKS` 改成 20。现在用时多少？
    answer:
      en: Still about 0.1 s. Waiting needs neither the GIL nor a core.
      zh: 仍然约 0.1 秒。等待既不需要 GIL，也不需要核心。
    with: [cores=1, TASKS=20]
    claim: within(it.wall_s, 0.1, 0.105)
  - text:
      en: Change the Python version to 3.14t, which has no GIL. Is it faster?
      zh: 把 Python 版本改成没有 GIL 的 3.14t。会更快吗？
    answer:
      en: No. The GIL was never the limit here.
      zh: 不会。这里的瓶颈本来就不是 GIL。
    with: [python=3.14t]
    claim: within(it.wall_s / three_time, 1, 1.03)
figures:
  all_waits: {is: time(400 * 0.1), label: {en: Their waits added up, zh: 等待时间的总和}}
  in_turn_time: {is: time(in_turn.wall_s), label: {en: One after another, zh: 依次进行}}
  three_time: {is: time(three.wall_s), label: {en: Three threads, zh: 三个线程}}
  threads_time: {is: time(threads.wall_s), label: {en: 400 threads, zh: 400 个线程}}
  processes_time: {is: time(processes.wall_s), label: {en: 400 processes, zh: 400 个进程}}
  thread_cost: time((threads_time - 0.1) / 400)
  process_cost: time((processes_time - 0.1) / 400)
claims:
  - within(in_turn_time, 0.3, 0.302) && within(three_time, 0.1, 0.102)
  - threads_time < 0.16 && !has(threads.findings)
  - processes_time > 0.3 && process_cost > 5 * thread_cost
