package analysis

import (
	"iter"
	"math/bits"

	"gilscope/trace"
)

// Each doubling of length is cut into this many buckets, so the middle of a
// bucket is within 0.8% of anything in it.
const (
	bucketBits = 6
	buckets    = 1 << bucketBits
	// Two percentiles that are within this share of each other may be the same.
	accuracy = 1.0 / buckets
)

// A Histogram counts lengths of time in bounded memory. The zero value is empty.
type Histogram struct {
	count      int64
	total, max trace.Time
	// octaves[0] counts the lengths below buckets, and each later one the next
	// doubling. Most threads only ever use a few, so they are made on demand.
	octaves [64 - bucketBits]*[buckets]int64
}

// Add counts one length, which must not be negative.
func (h *Histogram) Add(length trace.Time) { h.addMany(length, 1) }

func (h *Histogram) addMany(length trace.Time, count int64) {
	h.count += count
	h.total += length * trace.Time(count)
	h.max = max(h.max, length)
	octave := bits.Len64(uint64(length) >> bucketBits)
	if h.octaves[octave] == nil {
		h.octaves[octave] = new([buckets]int64)
	}
	h.octaves[octave][length>>max(octave-1, 0)&(buckets-1)] += count
}

func (h *Histogram) clone() *Histogram {
	c := *h
	for i, octave := range h.octaves {
		if octave != nil {
			c.octaves[i] = new(*octave)
		}
	}
	return &c
}

// percentile returns the least length that percent of all do not exceed.
func (h *Histogram) percentile(percent int64) trace.Time {
	rank := (h.count*percent + 99) / 100
	if rank == h.count {
		return h.max
	}
	for length, count := range h.All() {
		rank -= count
		if rank <= 0 {
			return length
		}
	}
	return h.max
}

// All yields the middle and the count of each bucket that is not empty, shortest first.
func (h *Histogram) All() iter.Seq2[trace.Time, int64] {
	return func(yield func(trace.Time, int64) bool) {
		for octave, counts := range h.octaves {
			for bucket := 0; counts != nil && bucket < buckets; bucket++ {
				middle := trace.Time(bucket)
				if octave > 0 {
					width := trace.Time(1) << (octave - 1)
					middle = (buckets+middle)*width + width/2
				}
				if counts[bucket] > 0 && !yield(min(middle, h.max), counts[bucket]) {
					return
				}
			}
		}
	}
}

// Distribution sums up the lengths.
func (h *Histogram) Distribution() Distribution {
	d := Distribution{Count: h.count, Total: h.total.Seconds()}
	if h.count > 0 {
		d.Percentiles = percentiles(h.percentile(50), h.percentile(99), h.max)
	}
	return d
}

func percentiles(p50, p99, longest trace.Time) Percentiles {
	return Percentiles{P50: new(p50.Seconds()), P99: new(p99.Seconds()), Max: new(longest.Seconds())}
}
