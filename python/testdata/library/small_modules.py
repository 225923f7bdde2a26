import argparse
import inspect
import io
import platform
import secrets
import string
import types
import uuid

print(string.ascii_letters, string.punctuation, len(string.printable), string.capwords("two  words"))
print(string.Template("$who owes ${n}0 $$").substitute({"who": "A"}, n=1), string.Template("$a $b $").safe_substitute(a=1))
file = io.StringIO("one\ntwo\nthree")
print(file.readline(), file.tell(), list(file), file.seek(1), file.write("N"), file.read(3), repr(file.getvalue()))
print(types.SimpleNamespace(a=1, b="2"), isinstance(lambda: 0, types.FunctionType), platform.python_implementation())
print(uuid.uuid4() != uuid.uuid4(), uuid.uuid4().version, len(str(uuid.uuid4())), repr(uuid.UUID("0123456789abcdef" * 2)))
print(inspect.isgeneratorfunction(lambda: (yield)), inspect.iscoroutinefunction(len), inspect.isclass(int), inspect.isawaitable(1))
print(len(secrets.token_hex(4)), len(secrets.token_bytes()), secrets.randbelow(1), secrets.choice("aa"), type(file))
parser = argparse.ArgumentParser(description="A demonstration")
parser.add_argument("-w", "--max-workers", type=int, default="4")
parser.add_argument("-v", action="store_true")
parser.add_argument("urls", nargs="*")
print(parser.parse_args())
