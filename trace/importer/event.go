package importer

import (
	"hash/crc32"
	"math"
	"strconv"

	"github.com/go-faster/jx"

	"gilscope/trace"
)

// A trackID is a pid and a tid.
type trackID struct{ process, thread int64 }

// A chromeEvent is one event of the Trace Event Format. Its texts point into what it was decoded from.
type chromeEvent struct {
	trackID
	phase          byte
	name, category []byte
	at, length     trace.Time

	argName, reason                   []byte
	argThread, step, value, millionth int64
}

// decode needs a decoder of bytes, since one of a stream overwrites the texts that it has returned.
func (e *chromeEvent) decode(json *jx.Decoder) error {
	*e = chromeEvent{argThread: -1, step: -1}
	return json.ObjBytes(e.readMember)
}

func (e *chromeEvent) readMember(json *jx.Decoder, key []byte) (err error) {
	switch string(key) {
	case "ph":
		var phase []byte
		phase, err = json.StrBytes()
		if len(phase) > 0 {
			e.phase = phase[0]
		}
	case "pid":
		e.process, err = readID(json)
	case "tid":
		e.thread, err = readID(json)
	case "ts":
		e.at, err = readTime(json, trace.Microsecond)
	case "dur":
		e.length, err = readTime(json, trace.Microsecond)
	case "name":
		e.name, err = readText(json)
	case "cat":
		e.category, err = readText(json)
	case "args":
		if json.Next() != jx.Object {
			return json.Skip()
		}
		return json.ObjBytes(e.readArgument)
	default:
		return json.Skip()
	}
	return err
}

func (e *chromeEvent) readArgument(json *jx.Decoder, key []byte) (err error) {
	switch string(key) {
	case "name":
		e.argName, err = readText(json)
	case "reason":
		e.reason, err = readText(json)
	case "thread":
		e.argThread, err = readNumber(json, 1)
	case "step":
		e.step, err = readNumber(json, 1)
	case "value":
		e.value, err = readNumber(json, 1)
	case "percent":
		e.millionth, err = readNumber(json, 1e4)
	default:
		return json.Skip()
	}
	return err
}

// readID takes a number, or a string: "12" and "12-GIL" are both 12, and a word gets a negative number.
func readID(json *jx.Decoder) (int64, error) {
	if json.Next() != jx.String {
		return readNumber(json, 1)
	}
	text, err := json.StrBytes()
	var id int64
	for i, c := range text {
		if c < '0' || c > '9' {
			if i == 0 {
				id = -1 - int64(crc32.ChecksumIEEE(text))
			}
			break
		}
		id = 10*id + int64(c-'0')
	}
	return id, err
}

// readText and readNumber take a value of another type as empty, since other tools' arguments can be anything.
func readText(json *jx.Decoder) ([]byte, error) {
	if json.Next() != jx.String {
		return nil, json.Skip()
	}
	return json.StrBytes()
}

func readNumber(json *jx.Decoder, scale float64) (int64, error) {
	const largest = 1 << 61 // so that a sum or a difference of two cannot overflow
	if json.Next() != jx.Number {
		return 0, json.Skip()
	}
	// The decoder's own Float64 would take a sign among the digits, as in 2+50, for one more digit.
	text, err := json.Num()
	if err != nil {
		return 0, err
	}
	number, err := parseFloat(text)
	number = float64(number * scale)
	if 0 <= number && number < 1<<52 { // as nearly all are, and this is several times faster
		return int64(number + 0.5), err
	}
	return int64(math.Round(max(-largest, min(number, largest)))), err
}

// parseFloat is strconv's for a valid number, and faster for a short and plain one.
func parseFloat(text []byte) (float64, error) {
	const exactDigits = 15
	digits, divisor, point := int64(0), int64(1), false
	for i, c := range text {
		switch {
		case c == '.':
			point = true
		case c < '0' || c > '9' || i >= exactDigits:
			return strconv.ParseFloat(string(text), 64)
		case point:
			divisor *= 10
			fallthrough
		default:
			digits = 10*digits + int64(c-'0')
		}
	}
	return float64(digits) / float64(divisor), nil
}

func readTime(json *jx.Decoder, unit trace.Time) (trace.Time, error) {
	nanoseconds, err := readNumber(json, float64(unit))
	return trace.Time(nanoseconds), err
}
