// Package hashlib is the module of that name. Like CPython's, it releases the GIL for a long input.
package hashlib

import (
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"crypto/subtle"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"strings"
	"time"

	"gilscope/python/lib/system"
	"gilscope/python/object"
)

// An algorithm has the costs that CPython 3.13 was timed at. They are the same on every version, since the work is not the interpreter's.
type algorithm struct {
	name string
	new  func() hash.Hash
	// kilobyte is the nanoseconds for 1000 bytes, and round those for one iteration of PBKDF2.
	kilobyte, round int
}

var algorithms = []algorithm{
	{"md5", md5.New, 1000, 165},
	{"sha1", sha1.New, 425, 100},
	{"sha224", sha256.New224, 450, 110},
	{"sha256", sha256.New, 450, 110},
	{"sha384", sha512.New384, 770, 265},
	{"sha512", sha512.New, 770, 265},
	{"sha3_256", func() hash.Hash { return sha3.New256() }, 1500, 475},
	{"sha3_512", func() hash.Hash { return sha3.New512() }, 2800, 475},
}

const (
	// longInput is the fewest bytes for which the GIL is released.
	longInput = 2048
	newCost   = 70
	// nanosecond is in the picoseconds that a thread spends.
	nanosecond = 1000
)

// A digest is a hash object. Its state is replaced, never changed, so copies share it.
type digest struct {
	*algorithm
	state hash.Hash
}

var digestType = object.NewType("_hashlib.HASH")

func (*digest) Type() *object.Type    { return digestType }
func (*digest) Walk(w *object.Walker) { w.Bytes(256) }

func init() {
	c := digestType
	c.Define("update(self, data, /)", func(t *object.Thread, args []object.Value) object.Value {
		object.To[*digest](args[0]).update(t, bytesOf(t, args[1]))
		return object.None
	})
	c.Define("copy(self, /)", func(_ *object.Thread, args []object.Value) object.Value {
		twin := *object.To[*digest](args[0])
		return object.Of(&twin)
	})
	c.Define("digest(self, /)", func(t *object.Thread, args []object.Value) object.Value {
		return object.NewBytes(string(object.To[*digest](args[0]).sum(t)))
	})
	c.Define("hexdigest(self, /)", func(t *object.Thread, args []object.Value) object.Value {
		return object.String(hex.EncodeToString(object.To[*digest](args[0]).sum(t)))
	})
	for name, get := range map[string]func(*digest) object.Value{
		"name":        func(d *digest) object.Value { return object.String(d.name) },
		"digest_size": func(d *digest) object.Value { return object.Int(d.state.Size()) },
		"block_size":  func(d *digest) object.Value { return object.Int(d.state.BlockSize()) },
	} {
		c.DefineField(name, func(_ *object.Thread, self object.Value) object.Value { return get(object.To[*digest](self)) }, nil)
	}
}

// Module returns hashlib, for one run.
func Module() *object.Module {
	m := object.NewModule("hashlib")
	for i := range algorithms {
		m.Define(algorithms[i].name+"(data=?, *, usedforsecurity=True)", func(t *object.Thread, args []object.Value) object.Value {
			return newDigest(t, &algorithms[i], args[0])
		})
	}
	m.Define("new(name, data=?, *, usedforsecurity=True)", func(t *object.Thread, args []object.Value) object.Value {
		return newDigest(t, find(t.Str(args[0])), args[1])
	})
	m.Define("pbkdf2_hmac(hash_name, password, salt, iterations, dklen=None)", pbkdf2)
	return m
}

func find(name string) *algorithm {
	for i := range algorithms {
		if strings.EqualFold(algorithms[i].name, name) {
			return &algorithms[i]
		}
	}
	panic(object.Refuse("hashlib.new(%.40q)", name))
}

func bytesOf(t *object.Thread, v object.Value) string {
	if v.Is(object.StrType) {
		panic(object.TypeError.Errorf("Strings must be encoded before hashing"))
	}
	if v.TypeName() == "bytearray" {
		v = t.Call(object.Of(object.BytesType), v)
	}
	b, ok := object.As[*object.Bytes](v)
	if !ok {
		panic(object.TypeError.Errorf("object supporting the buffer API required"))
	}
	return b.Data
}

func newDigest(t *object.Thread, a *algorithm, data object.Value) object.Value {
	t.Spend(newCost * nanosecond)
	d := &digest{a, a.new()}
	if !data.Absent() {
		d.update(t, bytesOf(t, data))
	}
	return object.Of(d)
}

func (d *digest) update(t *object.Thread, data string) {
	cost := int64(len(data)) * int64(d.kilobyte) / 1000
	if len(data) < longInput {
		t.Spend(cost * nanosecond)
	} else {
		t.Work(cost * nanosecond)
		withoutGIL(t, cost)
	}
	next, _ := d.state.(hash.Cloner).Clone() // all of Go's hashes can be cloned
	next.Write([]byte(data))
	d.state = next
}

func (d *digest) sum(t *object.Thread) []byte {
	t.Spend(int64(d.round) * nanosecond)
	return d.state.Sum(nil)
}

func withoutGIL(t *object.Thread, nanoseconds int64) {
	t.Host.(system.Host).Compute(time.Duration(nanoseconds))
}

// pbkdf2 does not call Go's, which could not be cancelled, nor stopped at a limit.
func pbkdf2(t *object.Thread, args []object.Value) object.Value {
	a, salt, iterations := find(t.Str(args[0])), bytesOf(t, args[2]), t.Index(args[3])
	mac := hmac.New(a.new, []byte(bytesOf(t, args[1])))
	length := mac.Size()
	if args[4].Given() {
		length = int(t.Index(args[4]))
	}
	if iterations < 1 {
		panic(object.ValueError.Errorf("iteration value must be greater than 0."))
	}
	if length < 1 {
		panic(object.ValueError.Errorf("key length must be greater than 0."))
	}
	t.AllocateString(length)
	var key []byte
	var cost int64
	for number := uint32(1); len(key) < length; number++ {
		block, link := make([]byte, mac.Size()), binary.BigEndian.AppendUint32([]byte(salt), number)
		for range iterations {
			round := int64(a.round + len(link)*a.kilobyte/1000)
			t.Work(round * nanosecond)
			cost += round
			mac.Reset()
			mac.Write(link)
			link = mac.Sum(link[:0])
			subtle.XORBytes(block, block, link)
		}
		key = append(key, block...)
	}
	withoutGIL(t, cost)
	return object.NewBytes(string(key[:length]))
}
