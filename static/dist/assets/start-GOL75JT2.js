import{$ as u,d as c,ea as e,f as d,ka as g,m as f,o as r,ra as h}from"./chunk-B5G2N3LI.js";var b=`import time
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
`;var x=`import time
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
`;var w=`import time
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
`;var y=`import time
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
`;var k=`import time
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
`;var v=`import threading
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
`;var _=`import asyncio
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
`;var T=[{id:"race",text:v,variables:["balance"]},{id:"countdown",text:x,variables:void 0},{id:"philosophers",text:y,variables:void 0},{id:"consumers",text:b,variables:["items"]},{id:"downloads",text:w,variables:void 0},{id:"pools",text:k,variables:void 0},{id:"tasks",text:_,variables:void 0}];function at({onDone:s}){let n=u(),a=f(""),m=d(null);c(()=>{matchMedia("(pointer: fine)").matches&&m.current?.focus()},[]);let p=(t,o="program.py",i)=>{s(),n.openFile(new File([t],o),i)},l=t=>{t.preventDefault(),a.value.trim()&&p(a.value)};return e("div",{class:"start",children:[e("form",{class:"start-own",onSubmit:l,children:[e("textarea",{ref:m,class:"input","aria-label":r.program.pasteHere,placeholder:r.program.pasteHere,wrap:"off",autocapitalize:"off",spellcheck:!1,value:a.value,onInput:t=>a.value=t.currentTarget.value,onKeyDown:t=>{t.key==="Enter"&&(t.ctrlKey||t.metaKey)&&l(t)}}),e("div",{class:"row",children:[e("button",{type:"submit",class:"button primary",disabled:!a.value.trim(),children:[e(g,{name:"play"}),r.program.simulate]}),e(h,{label:r.program.openFile,accept:".py,.pyw,text/x-python",onFile:t=>{s(),n.openFile(t)}})]}),e("p",{class:"small muted",children:r.program.startMeans})]}),e("section",{class:"start-examples",children:[e("h3",{class:"eyebrow",children:r.program.examples}),T.map(({id:t,text:o,variables:i})=>e("button",{type:"button",class:"start-example",onClick:()=>p(o,`${t}.py`,i),children:[e("b",{children:r.examples[t]}),e("span",{class:"small muted",children:r.examples[`${t}Means`]})]},t))]})]})}export{at as Start};
