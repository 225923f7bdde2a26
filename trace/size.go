package trace

import (
	"unsafe"

	"github.com/go-faster/jx"

	"gilscope/internal/words"
)

// MaxTextBytes limits one name or note in a file. Exports repeat a name in line after line.
const MaxTextBytes = 16 << 10

// ErrLongText is the error for a text past MaxTextBytes.
var ErrLongText = words.Error("file.long_name", MaxTextBytes>>10)

// DecodingBytes returns about the most memory that decoding some JSON into a Meta takes.
// Its length says little, since two bytes can make an entry of a list.
func DecodingBytes(json []byte) (int64, error) {
	const entryBytes = 3 * int64(unsafe.Sizeof(Site{})) // the largest entry, in a list that is being grown
	bytes := int64(len(json))
	var measure func(*jx.Decoder) error
	measure = func(d *jx.Decoder) error {
		switch d.Next() {
		case jx.Array:
			return d.Arr(func(d *jx.Decoder) error {
				bytes += entryBytes
				return measure(d)
			})
		case jx.Object:
			return d.ObjBytes(func(d *jx.Decoder, _ []byte) error { return measure(d) })
		default:
			text, err := d.Raw()
			if len(text) > MaxTextBytes {
				return ErrLongText
			}
			return err
		}
	}
	err := measure(jx.DecodeBytes(json))
	return bytes, err
}

// TextBytes is the length of all the names and notes in the lists.
func (m *Meta) TextBytes() int64 {
	cell := func(c Cell) int { return len(c.Name) }
	return sum(m.Interpreters, func(i Interpreter) int { return len(i.Name) + len(i.Protocol) }) +
		sum(m.Threads, func(t Thread) int { return len(t.Name) + len(t.Group) }) +
		sum(m.Steps, func(s StepInfo) int { return len(s.Path) + len(s.Kind) + len(s.Target) }) +
		sum(m.Locks, func(l Lock) int { return len(l.Name) }) +
		sum(m.Queues, func(q Queue) int { return len(q.Name) }) +
		sum(m.Series, func(s Series) int { return len(s.Name) }) +
		sum(m.Counters, cell) + sum(m.Objects, cell) +
		sum(m.Instructions, func(i InstructionInfo) int { return len(i.Op) + len(i.Arg) }) +
		sum(m.Functions, func(f FunctionInfo) int { return len(f.Name) + len(f.File) + len(f.Dir) }) +
		sum(m.Output(), func(o Output) int { return len(o.Text) }) +
		sum(m.Notes, func(n Note) int { return len(n.Kind) + n.Bytes() })
}

func sum[T any](list []T, size func(T) int) (total int64) {
	for _, entry := range list {
		total += int64(size(entry))
	}
	return total
}
