import sys


class Shouter:
    def write(self, text):
        sys.__stdout__.write(f"[{text.upper()!r}]")

    def flush(self):
        sys.__stdout__.write("[flush]")


class Noisy:
    def __str__(self):
        print("(asked)", end="")
        return "noisy"


print(sys.stdout.write("né\n"), sys.stdout.flush(), sys.stdout.name)
sys.stdout.writelines(["a", "b\n"])
print(1, 2, sep=", ", end=".\n", flush=True)
print("hidden", file=sys.stderr)
print("very", Noisy())
sys.stdout = Shouter()
print("a", "b", flush=True)
sys.stdout = sys.__stdout__
print()
print(1, sep=2)
