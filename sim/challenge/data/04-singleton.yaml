title: {en: Build a singleton twice, zh: 让单例创建两次}
story:
  en: The program connects to its database on first use, and then everybody shares that one connection.
  zh: 程序在第一次用到数据库时才建立连接，之后大家共用这一个连接。
break:
  task:
    en: Make the program open two connections.
    zh: 让程序建立两个连接。
  hints:
    - en: "`connection` stays `None` until `connect` has returned."
      zh: 在 `connect` 返回之前，`connection` 一直是 `None`。
    - en: Step `web` until it is inside `connect`. Then let `mail` run on.
      zh: 让 `web` 进入 `connect`，然后让 `mail` 一直运行下去。
mend:
  task:
    en: Change `get_connection` so that it connects once, and gives every thread that connection.
    zh: 修改 `get_connection`，让它只连接一次，并把同一个连接交给每个线程。
  hints:
    - en: A lock around `connect()` alone makes the second thread wait, and then connect all the same.
      zh: 如果只给 `connect()` 加锁，第二个线程会先等一等，然后照样再连一次。
    - en: Test `connection is None` while you hold the lock.
      zh: 在持有锁的时候再判断 `connection is None`。
moral:
  en: Making something on first use is a check and then an act. Do the check under the lock.
  zh: “首次使用时才创建”也是“先检查后执行”。检查要在锁里做。
python: "3.13"
goal: {ending: raised, exception: AssertionError}
code: |
  import threading

  connection = None

  def get_connection():
      global connection
      if connection is None:
          connection = connect()
      return connection
tests:
  - prints: "connections: 1"
    code: |
      opened = []
      def connect():
          opened.append("database")
          return "database"
      def work():
          assert get_connection() == "database"
      a = threading.Thread(target=work, name="web")
      b = threading.Thread(target=work, name="mail")
      a.start(); b.start()
      a.join(); b.join()
      assert len(opened) == 1, f"{len(opened)} connections"
      print("connections:", len(opened))
  - prints: "cache cache"
    code: |
      names = ["cache", "a second connection"]
      def connect():
          return names.pop(0)
      print(get_connection(), get_connection())
solution: |
  import threading

  connection = None
  lock = threading.Lock()

  def get_connection():
      global connection
      with lock:
          if connection is None:
              connection = connect()
      return connection
