title: {en: Inside one line, zh: 一行代码的内部}
look:
  en: One line of Python runs as several small instructions. Watch each one change the stack of values.
  zh: 一行 Python 代码要分成几条指令执行。请留意每条指令怎样改变栈中的值。
question:
  text:
    en: Can a thread lose the GIL in the middle of the line `result = (x + y) * 10`?
    zh: 线程会不会在执行 `result = (x + y) * 10` 这一行的中途失去 GIL？
  choices:
    - text: {en: "No, a line always runs as a whole", zh: 不会，一行代码总是整体执行}
      why:
        en: The interpreter does not run lines. It runs instructions, and this line has several.
        zh: 解释器执行的不是一行行代码，而是一条条指令，而这一行包含好几条指令。
    - text: {en: "Yes, even in the middle of the addition", zh: 会，甚至在加法做到一半时}
      why:
        en: Adding two integers is one instruction. The interpreter checks for a switch between instructions, not inside this one.
        zh: 两个整数相加是一条指令。解释器在指令之间检查是否需要切换，不会打断这条指令。
    - text: {en: "In some versions, between two instructions", zh: 在某些版本中会，发生在两条指令之间}
      why:
        en: Up to Python 3.9 there are checks inside this line. Newer versions check in fewer places.
        zh: 直到 Python 3.9，这一行的内部都有检查点。较新的版本减少了检查点。
  answer: 2
explanation:
  en: |
    Python first turns your code into small instructions, called bytecode. They work on a stack of values. This line pushes `x` and `y`, adds them, pushes 10, multiplies, and stores the result. `dis.dis` prints the instructions of any function.

    A thread can lose the GIL only at a check point, between two instructions. On 2.7 and 3.9 most instructions are followed by one, but reading or storing a local variable is not. Python 3.10 checks at calls and at most jumps. Since 3.11 the checks are only at calls and where a loop goes round again, so on 3.13 no switch can fall inside this line.

    An operation that no switch can split is called atomic. A line of Python often is not. On 2.7, two threads that run `count += 1` reach {count}, where they should reach {expected}. The next lesson shows why.
  zh: |
    Python 先把代码编译成一条条简单的指令，即字节码。这些指令操作一个存放值的栈。这一行先把 `x` 和 `y` 压栈，相加，再把 10 压栈，相乘，最后保存结果。用 `dis.dis` 可以查看任何函数的字节码。

    线程只会在检查点失去 GIL，检查点位于两条指令之间。在 2.7 和 3.9 上，多数指令之后都有检查点，但读写局部变量之后没有。Python 3.10 在函数调用和多数跳转处检查。从 3.11 起，只在函数调用和循环回跳处检查，所以在 3.13 上，这一行的中途不会发生切换。

    不会被切换打断的操作，叫作原子操作。一行 Python 代码往往不是原子操作。在 2.7 上，两个线程反复执行 `count += 1`，应得到 {expected}，结果却是 {count}。下一课会说明原因。
listing: |
  import dis

  def compute(x, y):
      result = (x + y) * 10

  compute(1, 2)
  dis.dis(compute)  # prints the instructions
lines:
  threads[0].steps[0]: compute(1, 2)
  threads[0].steps[1]: result =
comments:
  prints the instructions: {zh: 打印字节码指令}
experiment:
  python: "2.7"
  cores: 1
  threads:
    - name: main
      steps:
        - countdown: 1
        - {bytecode: result = (x + y) * 10, locals: {x: 1, y: 2}}
view: {at: instruction, until: release, before: 2ns, after: 2ns, play: 12s}
show: {lanes: [threads], marks: [instruction], figures: [bytecode]}
variants:
  - id: ticks
    label: {en: Python 2.7, zh: Python 2.7}
    headline:
      en: On Python 2.7 the line is six instructions. A switch can come after the addition or the multiplication.
      zh: 在 Python 2.7 上，这一行是六条指令。加法或乘法之后都可能发生切换。
  - id: timed
    label: {en: Python 3.9, zh: Python 3.9}
    with: [python=3.9]
    headline:
      en: Python 3.9 has check points inside the line, so a switch can split it.
      zh: Python 3.9 在这一行的内部有检查点，切换可能把它打断。
  - id: modern
    label: {en: Python 3.13, zh: Python 3.13}
    with: [python=3.13]
    headline:
      en: Python 3.13 has no check point inside the line, so no switch can split it.
      zh: Python 3.13 在这一行的内部没有检查点，切换不会把它打断。
  - id: shared
    label: {en: "2.7, a shared counter", zh: 2.7，共享的计数器}
    listing: |
      from threading import Thread

      count = 0

      def add():
          global count
          for _ in range(3000):
              count += 1

      for _ in range(2):
          Thread(target=add).start()
    lines:
      threads[0].steps[0]: range(3000)
      threads[0].steps[0].steps[0]: count += 1
    experiment:
      python: "2.7"
      cores: 2
      counters: {count: 0}
      threads:
        - name: adder
          count: 2
          steps:
            - {repeat: 3000, steps: [bytecode: count += 1]}
    view: {at: lost-update}
    show: {lanes: [threads], variables: [count], marks: [findings]}
    headline:
      en: A switch splits `count += 1`, so two threads reach {count}, not {expected}.
      zh: 切换打断了 `count += 1`，两个线程只数到 {count}，而不是 {expected}。
beats:
  - id: instructions
    number: 1
    variant: ticks
    show: &listed {lanes: [none], figures: [bytecode, code]}
    caption:
      en: One line runs as several small instructions, called bytecode. On Python 2.7, threads can switch between some of them.
      zh: 一行代码要分成几条简单的指令执行，即字节码。在 Python 2.7 上，线程可以在其中某些指令之间切换。
  - id: modern
    number: 2
    variant: modern
    show: *listed
    caption:
      en: Since 3.11, threads switch only at calls and loops. This line has neither, so on 3.13 no switch can split it.
      zh: 从 3.11 起，线程只在函数调用和循环处切换。这一行两者都没有，所以在 3.13 上不会被切换打断。
  - id: shared
    number: 3
    variant: shared
    show: {lanes: [threads], variables: [count], marks: [load, store], figures: [code]}
    caption:
      en: With a shared variable, a switch inside a line does harm. Here it splits `count += 1`, and updates are lost.
      zh: 如果变量是共享的，行内的切换就会出错。这里切换打断了 `count += 1`，更新因此丢失。
try:
  - variant: shared
    text:
      en: Change the Python version of the shared counter to 3.13. What is the total?
      zh: 把共享计数器的 Python 版本改成 3.13。总数是多少？
    answer:
      en: It is 6,000. The only check point is where the loop goes round, after the write.
      zh: 是 6,000。唯一的检查点在循环回跳处，那时已经写回了。
    with: [python=3.13]
    claim: it.counters.count == 6000
challenges: [one-line]
figures:
  count: {is: count(shared.updates.count.value), label: {en: Total, zh: 总数}}
  expected: {is: count(shared.updates.count.expected), label: {en: It should be, zh: 应有的总数}}
claims:
  - ticks.releases == 1 && modern.releases == 1
  - expected == 6000 && count < expected && has(shared.findings.lost_update)
