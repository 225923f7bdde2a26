package frame

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"testing"

	"gilscope/sim/spec/spectest"
)

func sized(size int, rest ...byte) []byte {
	return append(binary.LittleEndian.AppendUint64(nil, uint64(size)), rest...)
}

func TestLinesAreThoseThatPythonGives(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		said, err := exec.CommandContext(t.Context(), python, "testdata/lines.py").Output()
		var truth struct {
			Version int32
			Codes   []struct {
				First int32
				Table []byte
				Lines [][2]int32
			}
		}
		if err != nil || json.Unmarshal(said, &truth) != nil || len(truth.Codes) < 100 {
			t.Fatalf("%d codes: %v", len(truth.Codes), err)
		}
		layout := Layout{Version: truth.Version, Bytes: 8}
		for _, each := range truth.Codes {
			code := layout.NewCode(nil, nil, sized(len(each.Table), each.Table...), each.First)
			for _, pair := range each.Lines {
				if got := code.Line(pair[0]); got != int(pair[1]) {
					t.Fatalf("the code at line %d has line %d at offset %d, not %d", each.First, pair[1], pair[0], got)
				}
			}
		}
	})
}

func TestTextOfEachWidth(t *testing.T) {
	layout := Layout{Version: 313, Flags: 8, ASCII: 12, Wide: 13}
	for want, object := range map[string][]byte{
		"ab": sized(2, 1|8|16, 0, 0, 0, 'a', 'b', 0),
		"é":  sized(1, 1|8, 0, 0, 0, 0, 0xe9),
		"工":  sized(1, 2|8, 0, 0, 0, 0, 0xe5, 0x5d),
		"🐍":  sized(1, 4|8, 0, 0, 0, 0, 0x0d, 0xf4, 1, 0),
		"":   sized(2, 1, 0, 0, 0, 'a', 'b'),
	} {
		if got := layout.text(object); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// The memory is full of small numbers, so that its pointers lead somewhere and go round in circles.
func TestAnyMemoryAndAnyLayoutCanBeRead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	stacks := 0
	for range 300 {
		var memory, fields []byte
		for range 512 {
			memory = binary.LittleEndian.AppendUint64(memory, 8*random.Uint64N(1<<random.IntN(10)))
		}
		for range binary.Size(Layout{})/4 - 2 {
			fields = binary.LittleEndian.AppendUint32(fields, uint32(8*random.IntN(36)-8))
		}
		layout, err := ParseLayout(append(fields, sized(0)...))
		if err != nil {
			t.Fatal(err)
		}
		layout.Version = []int32{207, 310, 313}[random.IntN(3)]
		reader := NewReader(layout, bytes.NewReader(memory))
		places, _ := reader.Holder(8*random.Uint64N(512), func() {})
		for thread := range reader.Threads(8 * random.Uint64N(512)) {
			places = append(places, reader.Stack(thread)...)
			break
		}
		for _, place := range places {
			stacks++
			if place.Code.Line(place.Offset) < 0 && place.Offset >= 0 {
				t.Fatal("a negative line")
			}
		}
	}
	if stacks == 0 {
		t.Error("no memory looked like a stack, so little was tried")
	}
}
