package vm_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gilscope/python/pythontest"
)

// A shuffler writes statements that move a few variables about in every way that lowering might get wrong.
type shuffler struct{ *rand.Rand }

func (s shuffler) fill(depth int, templates ...string) string {
	var text strings.Builder
	for _, c := range templates[s.IntN(len(templates))] {
		switch c {
		case 'V':
			text.WriteByte("abcd"[s.IntN(4)])
		case 'E':
			text.WriteString(s.expression(depth - 1))
		default:
			text.WriteRune(c)
		}
	}
	return text.String()
}

func (s shuffler) expression(depth int) string {
	if depth <= 0 {
		return s.fill(0, "V", "V", "V", fmt.Sprint(s.IntN(200)))
	}
	return s.fill(depth, "V", "(V := E)", "(E + E)", "(E - E * E) % 97", "(E if E else E)", "(E and E or E)", "(E < E <= E)", "(not E)",
		"pick(E, E, k=E)", "box.pick(E, E)", "items[E % 3]", "(E, E)[E % 2]", "(100 // (E % 4))", "sum(items[E % 3:])", "(E in (E, E))")
}

func (s shuffler) statement() string {
	return s.fill(3, "V = E", "V, V = E, E", "V, V, V = E, E, E", "V = V = E", "V += E", "V, V = pair(E, E)", "items[E % 3] += E",
		"V, items[E % 3] = E, E", "box.x += E", "V = box.x = E", "if E > E: V = E", "for V, V in enumerate([E, E]): V += E",
		"for V in range(E % 3): V, V = E, E", "with box as V: V = E")
}

// Globals are never left in their own places to be read later, nor written directly by an op, as locals are.
func TestLocalsBehaveAsGlobalsDo(t *testing.T) {
	const prelude = `
def pick(x, y, k=1): return (x + 2 * y + 3 * k) % 101
def pair(x, y): return y, x
class Box:
    x = 0
    def pick(self, x, y): return pick(x, y, self.x)
    def __enter__(self): return 5
    def __exit__(self, *error): return True
`
	for seed := range uint64(30) {
		s := shuffler{rand.New(rand.NewPCG(seed, 0))}
		body := " a, b, c, d, items, box = 1, 2, 3, 4, [5, 6, 7], Box()\n for _ in range(2):\n"
		for range 12 {
			body += "  try:\n   " + s.statement() + "\n  except ZeroDivisionError: print('raised')\n  print(a, b, c, d, items, box.x)\n"
		}
		for version, config := range versions {
			locals := start(t, &pythontest.Run{Config: config}, prelude+"def f():\n"+body+"f()")
			globals := start(t, &pythontest.Run{Config: config}, prelude+"def f():\n global a, b, c, d\n"+body+"f()")
			if locals.Output.String() != globals.Output.String() {
				t.Fatalf("seed %d on %s:\n%s\nlocals:\n%s\nglobals:\n%s", seed, version, body, &locals.Output, &globals.Output)
			}
		}
	}
}
