import asyncio
import contextvars
import threading

user = contextvars.ContextVar("user")


async def serve(name):
    print("inherited", user.get())
    user.set(name)
    await asyncio.sleep(0)
    print(name, user.get())


async def main():
    await asyncio.gather(serve("a"), serve("b"))
    print(user.get())


token = user.set("root")
asyncio.run(main())
thread = threading.Thread(target=lambda: print(user.get("unset")))
thread.start()
thread.join()
context = contextvars.copy_context()
context.run(user.set, "inside")
print(context[user], user.get(), token.old_value, user.name, user in context)
user.reset(token)
try:
    user.get()
except LookupError:
    print("no value")
