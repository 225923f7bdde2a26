"""No stand-in raises these, but programs name them."""


class URLError(OSError):
    pass


class HTTPError(URLError):
    pass
