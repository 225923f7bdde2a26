from urllib.parse import parse_qs, quote, unquote, urlencode, urljoin, urlparse, urlsplit

for url in "HTTPS://me@Example.com:8080/a/b;v=1?x=1&y=2#top", "example.com/a", "//[::1]:80", "mailto:me@example.com", "file:///a", "":
    parts = urlparse(url)
    print(parts, urlsplit(url), parts.hostname, parts.port, parts.geturl())
for link in "c", "../c", "../../../c", "/c", "./", "..", "?q=2", "#end", "//example.org/c", "ftp://example.org/", "":
    print(urljoin("http://example.com/a/b?q=1", link), urljoin("http://example.com", link))
print(quote("a b/é?"), unquote("a%20b%C3%A9%zz%"), urlencode({"q": "a b", "n": [1, 2]}, doseq=True), parse_qs("a=1&a=x+y&b=&c"))
