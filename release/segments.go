package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// These are from WebAssembly's binary format.
const (
	headerBytes    = 8
	dataSection    = 11
	i32Const, stop = 0x41, 0x0b
)

var errModule = errors.New("the WebAssembly is not laid out as Go's linker did it")

// joinSegments makes one segment of a module's data. Go's linker cuts that into 100,000 so as to
// leave out zeros, but zeros compress to nothing, and the addresses of the pieces do not.
func joinSegments(module []byte) ([]byte, error) {
	in := bytes.NewBuffer(module[headerBytes:])
	for in.Len() > 0 {
		start := len(module) - in.Len()
		id := in.Next(1)[0]
		section := in.Next(number(in))
		if id != dataSection {
			continue
		}
		memory, err := memoryOf(bytes.NewBuffer(section))
		joined := append(binary.AppendUvarint([]byte{1, 0, i32Const, 0, stop}, uint64(len(memory))), memory...)
		return slices.Concat(module[:start], binary.AppendUvarint([]byte{id}, uint64(len(joined))), joined, in.Bytes()), err
	}
	return nil, errModule
}

// memoryOf returns the memory, from address 0, as a data section's segments fill it.
func memoryOf(in *bytes.Buffer) (memory []byte, err error) {
	for range number(in) {
		kind, address, end := in.Next(2), number(in), in.Next(1)
		if !bytes.Equal(kind, []byte{0, i32Const}) || !bytes.Equal(end, []byte{stop}) {
			return nil, errModule
		}
		data := in.Next(number(in))
		memory = append(memory, make([]byte, max(address+len(data)-len(memory), 0))...)
		copy(memory[address:], data)
	}
	return memory, nil
}

// number reads LEB128. Addresses are signed, but never negative, so they read the same.
func number(in *bytes.Buffer) int {
	n, _ := binary.ReadUvarint(in) // What follows a bad one is refused.
	return int(n)
}
