package pure

import (
	"crypto/sha512"
	"encoding/binary"
	"math/big"
	"slices"

	"gilscope/python/builtin"
	"gilscope/python/object"
	"gilscope/python/twister"
)

var randomType = object.NewType("_random.Random")

type generator struct {
	twister.Generator
	object.Sharing
}

func (*generator) Type() *object.Type  { return randomType }
func (*generator) Walk(*object.Walker) {}

// seedNumber returns the number that CPython makes of a seed.
func seedNumber(t *Thread, v Value) *big.Int {
	data, ok := v.AsString()
	if !ok {
		data, ok = builtin.Data(t, v)
	}
	switch {
	case ok:
		builtin.Scan.Charge(t, len(data))
		digest := sha512.Sum512([]byte(data))
		return new(big.Int).SetBytes(append([]byte(data), digest[:]...))
	case v.IsNone():
		// There is no entropy here. A new id differs from all before it, and is the same on every run.
		return big.NewInt(t.ID(object.NewList(nil)) ^ t.Entropy*0x9E3779B97F4A7C1)
	case v.Is(object.IntType):
		return builtin.BigInteger(t, v)
	case v.Is(object.FloatType):
		return new(big.Int).SetUint64(uint64(t.Hash(v)))
	}
	panic(object.TypeError.Errorf("The only supported seed types are:\nNone, int, float, str, bytes, and bytearray."))
}

func (g *generator) seed(t *Thread, v Value) {
	n := seedNumber(t, v)
	key := make([]uint32, max((n.BitLen()+31)/32, 1))
	builtin.Copy.Charge(t, 3*twister.Words+len(key))
	data := n.FillBytes(make([]byte, 4*len(key)))
	for i := range key {
		key[i] = binary.BigEndian.Uint32(data[len(data)-4*i-4:])
	}
	g.Seed(key)
}

func (g *generator) bits(t *Thread, count int) Value {
	switch {
	case count < 0:
		panic(object.ValueError.Errorf("number of bits must be non-negative"))
	case count < 64:
		return object.Int(int64(g.Bits(count)))
	}
	t.AllocateInt(count)
	builtin.Compare.Charge(t, count/32)
	var data []byte
	for ; count > 0; count -= 32 {
		data = binary.LittleEndian.AppendUint32(data, uint32(g.Bits(min(count, 32))))
	}
	slices.Reverse(data)
	return object.Big(new(big.Int).SetBytes(data))
}

func fillRandom(m *object.Module) {
	class, of := randomType, object.To[*generator]
	m.Add(class)
	class.Define("__new__(cls, /, *args, **kwargs)", func(t *Thread, _ []Value) Value {
		t.Allocate(4 * twister.Words)
		g := new(generator)
		g.seed(t, object.None)
		return object.Of(g)
	})
	builtin.Procedure(class, "seed(self, n=None, /)", func(t *Thread, args []Value) { of(args[0]).seed(t, args[1]) })
	builtin.Mutator(class, "random(self, /)", func(_ *Thread, args []Value) Value { return object.Float(of(args[0]).Float64()) })
	builtin.Mutator(class, "getrandbits(self, k, /)", func(t *Thread, args []Value) Value {
		return of(args[0]).bits(t, int(t.Index(args[1])))
	})
	class.Define("getstate(self, /)", func(t *Thread, args []Value) Value {
		g, state := of(args[0]), builtin.NewItems(t, twister.Words+1)
		for i, word := range g.State {
			state[i] = object.Int(int64(word))
		}
		state[twister.Words] = object.Int(g.Next)
		return object.TupleOf(state)
	})
	builtin.Procedure(class, "setstate(self, state, /)", func(t *Thread, args []Value) {
		state := t.Collect(args[1])
		if len(state) != twister.Words+1 {
			panic(object.ValueError.Errorf("state vector is the wrong size"))
		}
		restored := twister.Generator{Next: int(t.Index(state[twister.Words]))}
		if restored.Next < 0 || restored.Next > twister.Words {
			panic(object.ValueError.Errorf("invalid state"))
		}
		for i := range restored.State {
			restored.State[i] = uint32(t.Index(state[i]))
		}
		of(args[0]).Generator = restored
	})
}
