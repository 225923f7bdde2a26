"""A stand-in: each request takes an assumed time, and succeeds."""
import _standin


class ClientError(Exception):
    pass


class ClientResponse(_standin.Response):
    """It is awaited, or entered, to send its request."""

    content_length = _standin.PAGE_BYTES

    def __await__(self):
        return self.__aenter__().__await__()

    async def __aenter__(self):
        await _standin.call_awaited(self._name)
        return self

    async def __aexit__(self, *_):
        pass

    async def text(self, *_, **__):
        return self.content

    async def json(self, **_):
        return super().json()

    read = text


class ClientSession(_standin.Client):
    async def close(self):
        pass


def _setting(*_, **__):
    return _standin.Unknown("aiohttp.setting")


ClientTimeout = TCPConnector = _setting
_standin.add_methods(ClientSession, "aiohttp", lambda name: lambda url, *_, **__: ClientResponse(name, url))
__getattr__ = _standin.others("aiohttp")
