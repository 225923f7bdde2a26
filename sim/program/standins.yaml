# What is assumed of a call that an experiment's own calls do not describe.
# A name of one or two parts may also stand for every call of its kind.
program: pass
calls:
  requests.get: &request [python: 500us, io: 100ms, python: 500us]
  requests.post: *request
  requests.put: *request
  requests.patch: *request
  requests.delete: *request
  requests.head: *request
  requests.options: *request
  urllib.request.urlopen: *request
  httpx.get: *request
  httpx.post: *request
  httpx.put: *request
  httpx.patch: *request
  httpx.delete: *request
  httpx.head: *request
  httpx.options: *request
  aiohttp.get: *request
  aiohttp.post: *request
  aiohttp.put: *request
  aiohttp.patch: *request
  aiohttp.delete: *request
  aiohttp.head: *request
  aiohttp.options: *request

  numpy: [{native: 1ms, gil: releases}]
  numpy.array: [{native: 1ms, gil: holds}]
  numpy.dot: &algebra [{native: 50ms, gil: releases}]
  numpy.matmul: *algebra
  numpy.sort: *algebra
  numpy.fft.fft: *algebra
  numpy.linalg.inv: *algebra
  numpy.linalg.solve: *algebra
  numpy.linalg.svd: *algebra
  numpy.linalg.eig: *algebra

  ctypes.CDLL: [{native: 1s, gil: releases}]
  ctypes.CDLL.calling_back: [{native: 1s, gil: releases, callbacks: 1000}]
  ctypes.PyDLL: [{native: 1s, gil: holds}]
  ctypes.PyDLL.calling_back: [{native: 1s, gil: holds, callbacks: 1000}]
