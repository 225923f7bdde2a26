title: {en: Miss a notification, zh: 错过一次通知}
story:
  en: One thread waits for a letter. The other posts it and rings the bell.
  zh: 一个线程在等信，另一个线程把信送到，再按响门铃。
break:
  task:
    en: Make the reader wait for ever, although its letter has come.
    zh: 信明明已经送到，却让收信的线程永远等下去。
  hints:
    - en: "`notify` wakes a thread that is waiting now. It remembers nothing."
      zh: "`notify` 只会唤醒此刻正在等待的线程，它什么也不会记住。"
    - en: Let `sender` run to its end before `reader` takes a step.
      zh: 在 `reader` 执行第一步之前，先让 `sender` 运行完。
mend:
  task:
    en: Change `receive` so that it returns the letter, whoever comes first.
    zh: 修改 `receive`，不管谁先到，它都能返回那封信。
  hints:
    - en: Look in the letter box before you wait for the bell.
      zh: 等门铃之前，先看看信箱。
    - en: Wait only `while letter is None:`, inside `with bell:`.
      zh: 在 `with bell:` 里，用 `while letter is None:` 包住等待。
moral:
  en: Wait for a state, not for a notification. The notification only says that it is worth looking again.
  zh: 要等的是某个状态，而不是通知。通知只是提醒你值得再看一眼。
python: "3.13"
goal: {ending: deadlock}
code: |
  import threading

  letter = None
  bell = threading.Condition()

  def receive():
      with bell:
          bell.wait()
          return letter

  def send(text):
      global letter
      with bell:
          letter = text
          bell.notify()
tests:
  - prints: "got hello"
    code: |
      def read():
          print("got", receive())
      a = threading.Thread(target=read, name="reader")
      b = threading.Thread(target=send, args=["hello"], name="sender")
      a.start(); b.start()
      a.join(); b.join()
  - prints: "got goodbye"
    code: |
      send("goodbye")
      print("got", receive())
solution: |
  import threading

  letter = None
  bell = threading.Condition()

  def receive():
      with bell:
          while letter is None:
              bell.wait()
          return letter

  def send(text):
      global letter
      with bell:
          letter = text
          bell.notify()
