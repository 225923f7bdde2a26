import os
import os.path
from os.path import basename

for path in "", "/", "a", "a/", "//a", "/a//b.tar.gz", "http://host/x.y/page", ".profile", "a/..b.c", "a.":
    print(os.path.split(path), os.path.splitext(path), basename(path), os.path.dirname(path), os.path.isabs(path))
    print(os.path.join(path, "x", ""), os.path.join("x", path))
print(len(os.urandom(5)), os.urandom(16) != os.urandom(16))
