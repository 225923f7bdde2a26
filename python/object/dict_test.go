package object_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gilscope/python/object"
	"gilscope/python/pythontest"
)

func TestADictIsAListOfPairs(t *testing.T) {
	r := new(pythontest.Run)
	if err := r.Start("pass"); err != nil {
		t.Fatal(err)
	}
	thread := &r.Thread.Thread
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		var dict object.Dict
		var pairs [][2]object.Value
		for step := range 2000 {
			key := object.Int(random.Int64N(int64(5+10*seed)) << (seed % 4 * 10))
			at := slices.IndexFunc(pairs, func(pair [2]object.Value) bool { return pair[0] == key })
			switch action := random.IntN(5); {
			case action < 3 && at < 0:
				dict.Set(thread, key, object.Int(step))
				pairs = append(pairs, [2]object.Value{key, object.Int(step)})
			case action < 3:
				dict.Set(thread, key, object.Int(step))
				pairs[at][1] = object.Int(step)
			case dict.Delete(thread, key).Absent() != (at < 0):
				t.Fatalf("seed %d, step %d: the key was at %d", seed, step, at)
			case at >= 0:
				pairs = slices.Delete(pairs, at, at+1)
			}
			var got [][2]object.Value
			for key := range dict.All() {
				got = append(got, [2]object.Value{key, dict.Get(thread, key)})
			}
			if !slices.Equal(got, pairs) || dict.Len() != len(pairs) {
				t.Fatalf("seed %d, step %d: the dict differs", seed, step)
			}
		}
	}
}
