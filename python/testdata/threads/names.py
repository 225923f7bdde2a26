import threading


def greet():
    me = threading.current_thread()
    print(me.name, me is threading.main_thread())
    me.name = 42
    print(repr(me.name), me.ident == threading.get_ident(), me.native_id == threading.get_native_id())


greet()
for t in threading.Thread(target=greet), threading.Thread(target=greet, name="named"), threading.Thread(target=lambda: greet()):
    t.start()
    t.join()
