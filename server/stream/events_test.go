package stream

import (
	"encoding/json"
	"testing"

	"gilscope/server/wire"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

// named is the slow twin of namedEvents.
func named(meta *trace.Meta, events []trace.Event) []wire.Event {
	all := make([]wire.Event, len(events))
	for i, e := range events {
		all[i] = wire.Event{At: e.At, Kind: e.Kind.String(), Detail: detailOf(&e), Object: e.Object, Value: e.Value}
		if e.Thread != trace.NoThread {
			all[i].Thread = meta.Threads[e.Thread].Name
		}
	}
	return all
}

func TestHandWrittenJSON(t *testing.T) {
	for seed := range int64(30) {
		whole := spectest.Run(t, string(spectest.Random(seed).YAML()))
		whole.Meta.Threads[0].Name = "\"<线程>\\\n\xff"
		events := whole.Events[max(len(whole.Events)-1000, 0):]
		var packed wire.Packed
		var last trace.Time
		for _, e := range events {
			packed.Numbers = append(packed.Numbers, int64(e.At-last), int64(e.Thread), int64(e.Kind), int64(e.Detail), int64(e.Object), e.Value)
			last = e.At
		}
		for _, twins := range [][2]wire.Body{
			{namedEvents{events, namesOf(whole.Meta)}, wire.Events{Events: named(whole.Meta, events)}},
			{packedEvents(events), packed},
		} {
			got, _ := wire.Append(nil, wire.Header{}, twins[0])
			if want, err := wire.Append(nil, wire.Header{}, twins[1]); err != nil || string(got) != string(want) || !json.Valid(got) {
				t.Fatalf("seed %d: got %.300s\nwant %.300s", seed, got, want)
			}
		}
	}
}
