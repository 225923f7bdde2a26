# The forms of Python 2 that the simulator accepts, on values that both languages print alike.
import sys

print "a", 1, [2, None]
print "same",
print "line",
print
print "%s\n" % "atomic",
print "next"
print "tab\t", "after", "", "empty"
print ("%d items") % 3
print "soft",
sys.stdout.write("written\n")
print "last"


class Sink(object):
    text = ""

    def write(self, text):
        self.text += text


sink = Sink()
print >>sink, "to", "a",
print >>sink, "file"
print repr(sink.text)
print >>sys.stdout, 10L, 1 <> 2, list(xrange(3))
try:
    raise ValueError, "no"
except ValueError, error:
    print error
