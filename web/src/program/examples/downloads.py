import time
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
