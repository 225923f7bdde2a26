package system

import (
	"fmt"
	"math"
	"strings"
	"time"

	"gilscope/python/object"
)

// epoch is the date at which every run begins, in seconds: noon UTC on 1 January 2025.
// The monotonic clocks begin at zero, so that they read as the timeline does.
const epoch = 1735732800

func secondsOf(t *object.Thread, v object.Value) float64 {
	seconds, isFloat := v.AsFloat()
	if !isFloat {
		return float64(t.Index(v))
	}
	if math.IsNaN(seconds) {
		panic(object.ValueError.Errorf("Invalid value NaN (not a number)"))
	}
	return seconds
}

// durationOf rounds up, as CPython does for a wait. One that is longer than any run is shortened, so that deadlines cannot overflow.
func durationOf(seconds float64) time.Duration {
	const longest = 1e9
	if seconds > maxTimeout {
		panic(object.OverflowError.Errorf("timestamp out of range for platform time_t"))
	}
	return time.Duration(math.Ceil(min(max(seconds, 0), longest) * 1e9))
}

// timeoutOf reads a timeout that may be None.
func timeoutOf(t *object.Thread, v object.Value) time.Duration {
	if !v.Given() {
		return Forever
	}
	return durationOf(secondsOf(t, v))
}

func seconds(d time.Duration) object.Value { return object.Float(float64(d) / 1e9) }

func timeModule() *object.Module {
	m := object.NewModule("_time")
	define(m, timeFunctions)
	return m
}

var timeFunctions = append(clockFunctions(),
	object.NewNative("sleep(seconds, /)", func(t *object.Thread, args []object.Value) object.Value {
		length := secondsOf(t, args[0])
		if length < 0 {
			panic(object.ValueError.Errorf("sleep length must be non-negative"))
		}
		hostOf(t).Sleep(durationOf(length))
		return object.None
	}),
	object.NewNative("_fields(seconds, /)", dateFields),
	object.NewNative("mktime(fields, /)", func(t *object.Thread, args []object.Value) object.Value {
		f := fieldsOf(t, args[0], "mktime")
		return object.Float(float64(time.Date(f[year], time.Month(f[month]), f[day], f[hour], f[minute], f[second], 0, time.UTC).Unix()))
	}),
	object.NewNative("strftime(format, fields=?, /)", strftime),
)

func wallClock(host Host) time.Duration { return epoch*time.Second + host.Now() }

func clockFunctions() (functions []*object.Native) {
	const readingCost = 25 // nanoseconds
	for _, clock := range []struct {
		name string
		read func(Host) time.Duration
	}{
		{"time", wallClock},
		{"monotonic", Host.Now},
		{"perf_counter", Host.Now},
		{"process_time", func(host Host) time.Duration { return host.CPUTime(true) }},
		{"thread_time", func(host Host) time.Duration { return host.CPUTime(false) }},
	} {
		read := func(t *object.Thread) time.Duration {
			t.Charge(readingCost)
			if clock.name == "monotonic" && t.Frames.InLibrary() {
				return hostOf(t).Steady()
			}
			return clock.read(hostOf(t))
		}
		functions = append(functions,
			object.NewNative(clock.name+"()", func(t *object.Thread, _ []object.Value) object.Value { return seconds(read(t)) }),
			object.NewNative(clock.name+"_ns()", func(t *object.Thread, _ []object.Value) object.Value { return object.Int(read(t)) }))
	}
	return functions
}

// The places of a struct_time's fields.
const (
	year = iota
	month
	day
	hour
	minute
	second
	weekday // from Monday, which is 0
	yearDay
	isDST
	fieldCount
)

type fields [fieldCount]int

func fieldsAt(t *object.Thread, when object.Value) fields {
	const latest = 1e14
	at := float64(wallClock(hostOf(t)) / time.Second)
	if when.Given() {
		at = math.Floor(secondsOf(t, when))
	}
	if math.Abs(at) > latest {
		panic(object.OverflowError.Errorf("timestamp out of range for platform time_t"))
	}
	d := time.Unix(int64(at), 0).UTC()
	return fields{d.Year(), int(d.Month()), d.Day(), d.Hour(), d.Minute(), d.Second(), (int(d.Weekday()) + 6) % 7, d.YearDay(), 0}
}

func dateFields(t *object.Thread, args []object.Value) object.Value {
	var items []object.Value
	for _, field := range fieldsAt(t, args[0]) {
		items = append(items, object.Int(field))
	}
	return object.TupleOf(items)
}

func fieldsOf(t *object.Thread, v object.Value, caller string) (f fields) {
	tuple, ok := object.As[*object.Tuple](v)
	if !ok {
		panic(object.TypeError.Errorf("Tuple or struct_time argument required"))
	}
	if len(tuple.Items) != fieldCount {
		panic(object.TypeError.Errorf("%s(): illegal time tuple argument", caller))
	}
	for i, item := range tuple.Items {
		f[i] = int(t.Index(item))
	}
	return f
}

func (f *fields) check() {
	for _, bound := range []struct {
		field, most int
		name        string
	}{
		{month, 12, "month"}, {day, 31, "day of month"}, {hour, 23, "hour"}, {minute, 59, "minute"},
		{second, 61, "seconds"}, {weekday, math.MaxInt32, "day of week"}, {yearDay, 366, "day of year"},
	} {
		if f[bound.field] < 0 || f[bound.field] > bound.most {
			panic(object.ValueError.Errorf("%s out of range", bound.name))
		}
	}
	f[month], f[day], f[yearDay] = max(f[month], 1), max(f[day], 1), max(f[yearDay], 1)
}

func strftime(t *object.Thread, args []object.Value) object.Value {
	format, ok := args[0].AsString()
	if !ok {
		panic(object.TypeError.Errorf("strftime() argument 1 must be str, not %s", args[0].TypeName()))
	}
	var f fields
	if args[1].Absent() {
		f = fieldsAt(t, object.None)
	} else {
		f = fieldsOf(t, args[1], "strftime")
	}
	f.check()
	t.AllocateString(12 * len(format)) // %c is the longest
	t.Charge(400 + 20*len(format))
	return object.String(f.format(format))
}

// format is glibc's strftime in the C locale.
func (f *fields) format(format string) string {
	var text strings.Builder
	for {
		before, rest, found := strings.Cut(format, "%")
		text.WriteString(before)
		if rest == "" {
			if found {
				text.WriteByte('%')
			}
			return text.String()
		}
		if len(rest) > 1 && rest[0] == '-' {
			part := f.convert(rest[1])
			text.WriteString(strings.TrimLeft(part[:len(part)-1], "0 ") + part[len(part)-1:])
			format = rest[2:]
		} else {
			text.WriteString(f.convert(rest[0]))
			format = rest[1:]
		}
	}
}

var shorthands = map[byte]string{
	'c': "%a %b %e %H:%M:%S %Y", 'D': "%m/%d/%y", 'x': "%m/%d/%y", 'F': "%Y-%m-%d", 'T': "%H:%M:%S", 'X': "%H:%M:%S",
	'R': "%H:%M", 'r': "%I:%M:%S %p", 'h': "%b", 'n': "\n", 't': "\t", 'z': "+0000", 'Z': "UTC",
}

func (f *fields) convert(letter byte) string {
	sinceSunday, clockHour := (f[weekday]+1)%7, (f[hour]+11)%12+1
	sinceMonday := f[weekday] % 7
	if long, ok := shorthands[letter]; ok {
		return f.format(long)
	}
	if at := strings.IndexByte("dmHMSIyCUW", letter); at >= 0 {
		return fmt.Sprintf("%02d", [...]int{
			f[day], f[month], f[hour], f[minute], f[second], clockHour, f[year] % 100, f[year] / 100,
			(f[yearDay] + 6 - sinceSunday) / 7, (f[yearDay] + 6 - sinceMonday) / 7,
		}[at])
	}
	if at := strings.IndexByte("ekl", letter); at >= 0 {
		return fmt.Sprintf("%2d", [...]int{f[day], f[hour], clockHour}[at])
	}
	if at := strings.IndexByte("Ywu", letter); at >= 0 {
		return fmt.Sprint([...]int{f[year], sinceSunday, sinceMonday + 1}[at])
	}
	switch letter {
	case 'j':
		return fmt.Sprintf("%03d", f[yearDay])
	case 'a':
		return time.Weekday(sinceSunday).String()[:3]
	case 'A':
		return time.Weekday(sinceSunday).String()
	case 'b':
		return time.Month(f[month]).String()[:3]
	case 'B':
		return time.Month(f[month]).String()
	case 'p':
		return [...]string{"AM", "PM"}[f[hour]/12]
	case '%':
		return "%"
	case 'f': // datetime's, which time.strftime leaves alone
		return "%f"
	}
	panic(object.Refuse("strftime(%q)", "%"+string(rune(letter))))
}
