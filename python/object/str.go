package object

import (
	"encoding/binary"
	"unicode/utf8"
	"unsafe"
)

// A Str is a str, in valid UTF-8.
type Str struct {
	text   string
	hash   uint32 // 0 until it is needed
	length int32  // in code points
	// room is the number of unused bytes after the text, into which one longer
	// string may grow. It keeps s += x from copying s each time.
	room int32
}

var characters = func() (table [utf8.RuneSelf]Str) {
	for c := range table {
		table[c] = Str{text: string(rune(c)), length: 1}
		table[c].Hash()
	}
	return table
}()

// String returns a str, for one run.
func String(text string) Value {
	if len(text) == 1 {
		return Character(text[0])
	}
	return share(text, int(codePoints(text)))
}

// codePoints passes over ASCII eight bytes at a time.
func codePoints(text string) int32 {
	rest := text
	for len(rest) >= 8 && binary.LittleEndian.Uint64([]byte(rest[:8]))&0x8080808080808080 == 0 {
		rest = rest[8:]
	}
	for rest != "" && rest[0] < utf8.RuneSelf {
		rest = rest[1:]
	}
	if rest == "" {
		return int32(len(text))
	}
	return int32(len(text) - len(rest) + utf8.RuneCountInString(rest))
}

// Piece returns a str for a part of s, which may share its bytes.
func (s *Str) Piece(text string) Value {
	if len(text) == 1 || !s.IsASCII() {
		return String(text)
	}
	return share(text, len(text))
}

// Strings returns a list with a str for each text. A few are allocated at a time, which is quicker.
func Strings(texts []string) Value {
	list := listWith(len(texts))
	var batch []Str
	for i, text := range texts {
		if len(text) == 1 {
			list.Items[i] = Character(text[0])
			continue
		}
		if len(batch) == 0 {
			batch = make([]Str, min(len(texts)-i, 16))
		}
		batch[0].text, batch[0].length = text, codePoints(text)
		list.Items[i], batch = Of(&batch[0]), batch[1:]
	}
	return Of(list)
}

// Character returns the str of one ASCII character.
func Character(c byte) Value { return Of(&characters[c%utf8.RuneSelf]) }

// Constant returns a str that runs may share, as they do one in a Go variable.
func Constant(text string) Value {
	v := String(text)
	To[*Str](v).Hash()
	return v
}

// Type implements Object.
func (*Str) Type() *Type { return StrType }

// Walk implements Object.
func (s *Str) Walk(w *Walker) {
	w.Bytes(len(s.text) + int(s.room))
	if w.Copying() {
		s.room = 0
	}
}

// Shared implements Sharer.
func (s *Str) Shared() bool { return s.hash != 0 && s.room == 0 && len(s.text) < smallText }

// smallText is the size below which a text is not worth counting or growing in place.
const smallText = 64

// String returns the text.
func (s *Str) String() string { return s.text }

// Len returns the number of code points.
func (s *Str) Len() int { return int(s.length) }

// IsASCII reports whether each byte is a code point.
func (s *Str) IsASCII() bool { return int(s.length) == len(s.text) }

// Hash returns hash(s).
func (s *Str) Hash() int64 {
	if s.hash == 0 {
		s.hash = hashText(s.text)
	}
	return int64(s.hash)
}

// hashText is FNV-1a, but never 0.
func hashText(text string) uint32 {
	hash := uint32(2166136261)
	for i := range len(text) {
		hash = (hash ^ uint32(text[i])) * 16777619
	}
	return max(hash, 1)
}

// newStr returns a str of size bytes for the caller to fill.
//
// A short one takes a single allocation, with its bytes after it. Its only pointer is then to
// itself, which Go's collector need not see, and memory without pointers is much quicker to allocate.
func newStr(size, length, room int) (*Str, []byte) {
	const header = unsafe.Sizeof(Str{})
	var memory unsafe.Pointer
	switch {
	case size <= 16:
		memory = unsafe.Pointer(new([(header + 16) / 8]uint64))
	case size <= 32:
		memory = unsafe.Pointer(new([(header + 32) / 8]uint64))
	case size <= smallText:
		memory = unsafe.Pointer(new([(header + smallText) / 8]uint64))
	default:
		data := make([]byte, size, size+room)
		return &Str{text: unsafe.String(&data[0], size), length: int32(length), room: int32(room)}, data
	}
	s, data := (*Str)(memory), (*byte)(unsafe.Add(memory, header))
	s.text, s.length = unsafe.String(data, size), int32(length)
	return s, unsafe.Slice(data, size)
}

// share returns a str for a text whose length is known. It keeps a long text, and copies a short one.
func share(text string, length int) Value {
	if len(text) > smallText {
		return Of(&Str{text: text, length: int32(length)})
	}
	s, data := newStr(len(text), length, 0)
	copy(data, text)
	return Of(s)
}

// Concat returns x + y.
func (t *Thread) Concat(x, y *Str) Value {
	size, length := len(x.text)+len(y.text), x.length+y.length
	t.Spend(t.Costs.Concat + int64(len(y.text))*t.Costs.Byte)
	if x.room > 0 && len(y.text) <= int(x.room) {
		data := unsafe.Slice(unsafe.StringData(x.text), size)
		copy(data[len(x.text):], y.text)
		s := &Str{text: unsafe.String(&data[0], size), length: length, room: x.room - int32(len(y.text))}
		x.room = 0
		return Of(s)
	}
	room := 0
	if len(x.text) >= smallText {
		room = size / 2
	}
	t.AllocateString(size)
	t.Work(int64(size) * t.Costs.Byte)
	s, data := newStr(size, int(length), room)
	copy(data[copy(data, x.text):], y.text)
	return Of(s)
}

// Join returns the parts, which are exactly of type str, one after another.
func (t *Thread) Join(parts []Value) Value {
	size, length := 0, 0
	for _, part := range parts {
		s := part.Unchecked().(*Str)
		size += len(s.text)
		length += s.Len()
	}
	t.AllocateString(size)
	t.Spend(int64(size) * t.Costs.Byte)
	s, data := newStr(size, length, 0)
	for _, part := range parts {
		data = data[copy(data, part.Unchecked().(*Str).text):]
	}
	return Of(s)
}

// ASCII returns a str with a copy of some ASCII text.
func ASCII(text []byte) Value {
	s, data := newStr(len(text), len(text), 0)
	copy(data, text)
	return Of(s)
}

// Text returns a str with a copy of some UTF-8.
func Text(text []byte) Value {
	s, data := newStr(len(text), len(text), 0)
	copy(data, text)
	s.length = codePoints(s.text)
	return Of(s)
}

// Bytes is a bytes.
type Bytes struct{ Data string }

// NewBytes returns a bytes.
func NewBytes(data string) Value { return Of(&Bytes{data}) }

// Type implements Object.
func (*Bytes) Type() *Type { return BytesType }

// Walk implements Object.
func (b *Bytes) Walk(w *Walker) { w.Bytes(len(b.Data)) }
