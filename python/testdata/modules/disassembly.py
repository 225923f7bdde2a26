import dis
import io


def increment():
    global counter
    counter += 1


listing = io.StringIO()
dis.dis(increment, file=listing)
for line in listing.getvalue().splitlines():
    if "(counter)" in line:
        print([word for word in line.split() if not word.isdigit()])
