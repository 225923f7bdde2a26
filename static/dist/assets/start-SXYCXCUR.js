import{Aa as h,Fa as e,Na as u,Xa as g,f as d,h as c,p as f,t as r}from"./chunk-TUKDPIIV.js";var w=`# C code runs without the GIL, but must take it
# each time that it calls back into Python.
from ctypes import CFUNCTYPE, cdll
from threading import Thread

lib = cdll.LoadLibrary("./libwork.so")

@CFUNCTYPE(None)
def progress():
    total = 0
    for i in range(1000):
        total += i

threads = [Thread(target=lib.Work, args=(progress,)) for _ in range(2)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
print("done")
`;var k=`import time
from threading import Condition, Thread

items = []
ready = Condition()

def consume():
    with ready:
        if not items:  # try "while"
            ready.wait()
        print("got", items.pop())

Thread(target=consume).start()
Thread(target=consume).start()
for item in ("tea", "cake"):
    time.sleep(0.002)
    with ready:
        items.append(item)
        ready.notify_all()
`;var b=`import time
from threading import Thread

def count(n):
    while n > 0:
        n -= 1

start = time.time()
count(2_000_000)
print(f"one thread:  {time.time() - start:.3f} s")

start = time.time()
a = Thread(target=count, args=(1_000_000,))
b = Thread(target=count, args=(1_000_000,))
a.start()
b.start()
a.join()
b.join()
print(f"two threads: {time.time() - start:.3f} s")
`;var x=`import time
from concurrent.futures import ThreadPoolExecutor

import requests

def fetch(page):
    url = f"https://example.com/{page}"
    return requests.get(url).status_code

start = time.time()
with ThreadPoolExecutor(max_workers=3) as pool:
    for status in pool.map(fetch, range(6)):
        print(status)
print(f"{time.time() - start:.2f} s")
`;var y=`# Four threads take turns with one GIL.
# Four processes have one each.
import time
from multiprocessing import Process
from threading import Thread

def work():
    result = 0
    for i in range(100000000):
        result *= i

if __name__ == "__main__":
    for kind in Thread, Process:
        start = time.time()
        workers = [kind(target=work) for _ in range(4)]
        for worker in workers:
            worker.start()
        for worker in workers:
            worker.join()
        took = time.time() - start
        print(f"{kind.__name__}: {took:.2f} s")
`;var _=`# ctypes releases the GIL while a C function runs,
# so two threads can fill two cores.
from ctypes import cdll
from threading import Thread

lib = cdll.LoadLibrary("./libdead.so")

thread = Thread(target=lib.DeadLoop)
thread.start()
lib.DeadLoop()
`;var T=`# Both threads check the balance before either pays.
import time
from threading import Thread

balance = 100

def withdraw(amount):
    global balance
    if balance >= amount:
        time.sleep(0.01)  # count the notes
        balance -= amount
        print("paid", amount)
    else:
        print("refused", amount)

a = Thread(target=withdraw, args=(70,))
b = Thread(target=withdraw, args=(80,))
a.start()
b.start()
a.join()
b.join()
print("balance:", balance)
`;var v=`import time
from threading import Lock, Thread

forks = [Lock(), Lock(), Lock()]

def dine(seat):
    left = forks[seat]
    right = forks[(seat + 1) % 3]
    with left:
        print(seat, "has one fork")
        time.sleep(0.01)
        with right:
            print(seat, "eats")

for seat in range(3):
    Thread(target=dine, args=(seat,)).start()
    time.sleep(0.002)
`;var P=`import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures import ThreadPoolExecutor

def squares(n):
    total = 0
    for i in range(n):
        total += i * i
    return total

def measure(executor):
    start = time.time()
    with executor(max_workers=2) as pool:
        list(pool.map(squares, [2_000_000] * 2))
    took = time.time() - start
    print(f"{executor.__name__}: {took:.2f} s")

if __name__ == "__main__":
    measure(ThreadPoolExecutor)
    measure(ProcessPoolExecutor)
`;var L=`# A countdown in Python 2: alone, then on two threads.
# On 2.7 with two cores, they fight over the GIL.
import time
from threading import Thread

COUNT = 100000000

def countdown(n):
    while n > 0:
        n -= 1

start = time.time()
countdown(COUNT)
print "Sequential:", time.time() - start

t1 = Thread(target=countdown, args=(COUNT // 2,))
t2 = Thread(target=countdown, args=(COUNT // 2,))
start = time.time()
t1.start(); t2.start()
t1.join(); t2.join()
print "Threaded:", time.time() - start
`;var E=`import threading
import time

balance = 100

def withdraw(amount):
    global balance
    seen = balance
    time.sleep(0.01)  # ask the bank
    balance = seen - amount
    print("took", amount, "left", balance)

a = threading.Thread(target=withdraw, args=(30,))
b = threading.Thread(target=withdraw, args=(50,))
a.start()
time.sleep(0.004)
b.start()
a.join()
b.join()
print("balance:", balance)
`;var C=`# A thread that waits does not hold the GIL,
# and it starts much sooner than a process.
import time
from multiprocessing import Process
from threading import Thread

def work():
    time.sleep(2)

if __name__ == "__main__":
    for kind in Thread, Process:
        start = time.time()
        workers = [kind(target=work)
                   for _ in range(400)]
        for worker in workers:
            worker.start()
        for worker in workers:
            worker.join()
        took = time.time() - start
        print(f"{kind.__name__}: {took:.2f} s")
`;var j=`# Three threads each take 1 from 100.
import time
from threading import Lock, Thread

lock = Lock()

def careless():
    global n
    temp = n
    time.sleep(0.1)  # the others read the same n
    n = temp - 1

def careful():
    with lock:
        careless()

for work in careful, careless:
    n = 100
    threads = [Thread(target=work) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    print(work.__name__, n)
`;var F=`# Two threads that never stop fill only one core.
import threading

def spin():
    while True:
        pass

threading.Thread(target=spin).start()
spin()
`;var O=`import asyncio
import time

async def tick():
    for _ in range(6):
        await asyncio.sleep(0.01)
        print(f"tick at {time.time() - start:.2f} s")

async def block():
    await asyncio.sleep(0.025)
    time.sleep(0.05)  # try "await asyncio.sleep"

async def main():
    await asyncio.gather(tick(), block())

start = time.time()
asyncio.run(main())
`;var I=[{id:"race",text:E,variables:["balance"]},{id:"sleepy",text:j,variables:["n"]},{id:"overdraft",text:T,variables:["balance"]},{id:"countdown",text:b},{id:"python2",text:L,python:"2.7"},{id:"spin",text:F},{id:"philosophers",text:v},{id:"consumers",text:k,variables:["items"]},{id:"downloads",text:x},{id:"pools",text:P},{id:"multiply",text:y},{id:"sleepers",text:C},{id:"tasks",text:O},{id:"native",text:_},{id:"callback",text:w}];function qt({onDone:s}){let n=h(),a=f(""),m=c(null);d(()=>{matchMedia("(pointer: fine)").matches&&m.current?.focus()},[]);let p=(t,o="program.py",i)=>{s(),n.openFile(new File([t],o),i)},l=t=>{t.preventDefault(),a.value.trim()&&p(a.value)};return e("div",{class:"start",children:[e("form",{class:"start-own",onSubmit:l,children:[e("textarea",{ref:m,class:"input","aria-label":r.program.pasteHere,placeholder:r.program.pasteHere,wrap:"off",autocapitalize:"off",spellcheck:!1,value:a.value,onInput:t=>a.value=t.currentTarget.value,onKeyDown:t=>{t.key==="Enter"&&(t.ctrlKey||t.metaKey)&&l(t)}}),e("div",{class:"row",children:[e("button",{type:"submit",class:"button primary",disabled:!a.value.trim(),children:[e(u,{name:"play"}),r.program.simulate]}),e(g,{label:r.program.openFile,accept:".py,.pyw,text/x-python",onFile:t=>{s(),n.openFile(t)}})]}),e("p",{class:"small muted",children:r.program.startMeans})]}),e("section",{class:"start-examples",children:[e("h3",{class:"eyebrow",children:r.program.examples}),I.map(({id:t,text:o,...i})=>e("button",{type:"button",class:"start-example",onClick:()=>p(o,`${t}.py`,i),children:[e("b",{children:r.examples[t]}),e("span",{class:"small muted",children:r.examples[`${t}Means`]})]},t))]})]})}export{qt as Start};
