"""A stand-in: each request takes an assumed time, and succeeds."""
import _standin

Response = _standin.Response


class HTTPError(Exception):
    pass


class Client(_standin.Client):
    pass


class AsyncClient(_standin.Client):
    async def aclose(self):
        pass


def _requester(name):
    async def request(url, *_, **__):
        await _standin.call_awaited(name)
        return Response(name, url)

    return request


_standin.add_methods(globals(), "httpx", _standin.requester)
_standin.add_methods(Client, "httpx", _standin.requester)
_standin.add_methods(AsyncClient, "httpx", _requester)
__getattr__ = _standin.others("httpx")
