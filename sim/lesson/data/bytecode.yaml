title: {en: Inside one line, zh: 一行代码的内部}
look:
  en: One line of Python runs as several instructions. Watch the value stack as the playhead passes each.
  zh: 一行 Python 要分几条指令执行。播放头每经过一条，请留意值栈的变化。
question:
  text:
    en: Can Python 2.7 switch threads in the middle of the line `result = (x + y) * 10`?
    zh: Python 2.7 会在 `result = (x + y) * 10` 这一行的中途切换线程吗？
  choices:
    - {en: "No, a line is atomic", zh: 不会，一行代码是原子的}
    - {en: "Yes, after some of its instructions", zh: 会，在其中某些指令之后}
    - {en: "Yes, even within an instruction", zh: 会，甚至在一条指令的中途}
  answer: 1
python: |
  def compute(x, y):
      result = (x + y) * 10

  dis.dis(compute)
  compute(1, 2)
explanation:
  en: |
    The interpreter is a stack machine. It pushes `x` and `y`, replaces them with their sum, pushes 10, multiplies, and stores the result. Each of these is one instruction, and a thread can lose the GIL only between two of them.

    Not between any two, though. On 2.7 the cheap loads and stores of local variables skip the check, and only the addition and the multiplication count as ticks. A plain assignment such as `x = 10` is a load and a store: it is not I/O, and does not release the GIL.

    3.9 checks in much the same places. Since 3.10 the checks are only at calls and jumps, and since 3.11 the only jumps that count are those back in a loop, so on 3.13 no switch can fall inside this line. With a shared variable that matters: on 2.7, two threads that run `count += 1` reach {count} where they should reach {expected}.
  zh: |
    解释器是一台栈式机器。它把 `x` 和 `y` 压栈，用它们的和取而代之，再压入 10，相乘，最后存下结果。每一步是一条指令，线程只可能在两条指令之间失去 GIL。

    但并非任意两条之间都行。在 2.7 上，局部变量的读写很便宜，会跳过检查，只有加法和乘法算作 tick。像 `x = 10` 这样的赋值只是一次加载加一次存储：它不是 I/O，也不会释放 GIL。

    3.9 的检查位置与此大致相同。从 3.10 起，只在函数调用和跳转处检查；从 3.11 起，跳转中只剩循环回跳。所以在 3.13 上，这一行的中途不会发生切换。涉及共享变量时，这一点就很要紧：在 2.7 上，两个线程反复执行 `count += 1`，本应得到 {expected}，结果却是 {count}。
experiment:
  python: "2.7"
  cores: 1
  threads:
    - name: main
      steps:
        - countdown: 1
        - {bytecode: result = (x + y) * 10, locals: {x: 1, y: 2}}
view: {at: instruction, until: release, before: 2ns, after: 2ns, play: 12s}
variants:
  - id: ticks
    label: {en: Python 2.7, zh: Python 2.7}
  - id: timed
    label: {en: Python 3.9, zh: Python 3.9}
    with: [python=3.9]
  - id: modern
    label: {en: Python 3.13, zh: Python 3.13}
    with: [python=3.13]
  - id: shared
    label: {en: "2.7, a shared counter", zh: 2.7，共享计数器}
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
beats:
  - variant: ticks
    caption:
      en: One line is six instructions on a stack. Only the addition and the multiplication tick.
      zh: 一行代码就是栈上的六条指令，其中只有加法和乘法算作 tick。
  - variant: modern
    caption:
      en: On 3.13 the line has no check inside it, so no switch can fall there.
      zh: 在 3.13 上，这一行内部没有检查点，也就不会发生切换。
  - variant: shared
    caption:
      en: On 2.7 a switch can split count += 1. Two threads reach {count}, not {expected}.
      zh: 在 2.7 上，切换可能把 count += 1 拦腰截断。两个线程数到了 {count}，而不是 {expected}。
figures:
  count: count(shared.updates.count.value)
  expected: count(shared.updates.count.expected)
claims:
  - ticks.releases == 1 && modern.releases == 1
  - expected == 6000 && count < expected && has(shared.findings.lost_update)
