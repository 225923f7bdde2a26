// Package cost says how long each class of operation takes real interpreters.
// bench/costs measures them and writes table.txt; docs/evidence/costs.md has the method.
package cost

import (
	_ "embed" // for the table
	"slices"
	"strconv"
	"strings"
)

// A Class is a row of the table. After those named here come native functions with a cost of their own.
type Class uint16

// The classes. An instruction costs its own class, and those of the work that its operands turn out to need.
const (
	Local      Class = iota // a local or a constant is moved, or the stack rearranged
	Mark                    // an instruction that does nothing here, such as SETUP_LOOP
	LoadGlobal              // or a builtin
	StoreGlobal
	LoadName // at the top of a module, or in a class body
	Cell
	LoadAttr
	StoreAttr
	LoadMethod
	LoadItem
	StoreItem
	Add // or subtract
	Multiply
	Divide
	Remainder // or floor division
	Bitwise
	Power
	Compare
	Branch // also "is" and "not"
	Loop   // a jump backwards
	GetIter
	ForIter
	Call
	Argument
	Keyword
	CallStar
	Frame // made and ended
	Yield
	Await
	BuildTuple
	BuildList
	BuildDict // or a set
	BuildSlice
	BuildString
	Format
	Unpack
	MakeFunction
	Raise
	Except
	With
	Other

	NewInt     // a result too large for CPython to have ready
	WideInt    // one past 30 bits
	Convert    // of an int, for arithmetic on floats
	Nanosecond // of work that native code has timed for itself; it is not fitted
	Native     // a call of a native function that has no row
	Special    // a special method of a class is found, for C to call
	Reenter    // C calls Python code
	Instance   // made and freed
	Lookup     // of a key in a dict
	Insert     // of a new one
	Item       // that native code takes from an iterator
	Step       // of a loop over anything but a range, a list, a tuple or a generator
	Concat
	Digits // the text of an int
	Unwind // an exception passes a frame
	Length
	Append
	Collect    // *args or **kwargs
	Generator  // made and freed
	ClassStore // of an attribute, which makes CPython forget what it has learnt of the class
	Keep       // a value in a large container, whose memory is new and out of the cache
	Track      // more, if the collector must look at that value
	Byte       // copied, compared or searched in bulk
	Character  // looked at
	Reference  // copied
	Match      // a comparison of two plain values by native code
	Order      // one in a sort, which knows their types
	Object     // a small one, made and later freed
	Limb       // a step on 30 bits of a large integer
	Numeral    // a number that is turned into text, or back
	Classes
)

// classNames are the table's names for the classes, in their order.
const classNames = `local mark load_global store_global load_name cell load_attr store_attr load_method load_item store_item
	add multiply divide remainder bitwise power compare branch loop get_iter for_iter call argument keyword call_star frame yield await
	build_tuple build_list build_dict build_slice build_string format unpack make_function raise except with other
	new_int wide_int convert nanosecond native special reenter instance lookup insert item step concat digits
	unwind length append collect generator class_store keep track byte character reference match order object limb numeral`

// A Table has the picoseconds of each class on one interpreter.
type Table []int64

//go:embed table.txt
var text string

// Versions names the interpreters that were measured.
var Versions = []string{"2.7", "3.9", "3.13", "3.14t"}

// Names has the name of each class. A native function's is like "len" or "str.split".
var Names, tables = parse(text)

func parse(text string) (names []string, tables map[string]Table) {
	names, tables = strings.Fields(classNames), map[string]Table{}
	for _, version := range Versions {
		tables[version] = make(Table, len(names))
	}
	for _, line := range strings.Split(strings.TrimSpace(text), "\n")[1:] {
		cells := strings.Fields(line)
		row := slices.Index(names[:Classes], cells[0])
		if row < 0 {
			row, names = len(names), append(names, cells[0])
		}
		for i, version := range Versions {
			if row == len(tables[version]) {
				tables[version] = append(tables[version], 0)
			}
			picoseconds, err := strconv.ParseInt(cells[1+i], 10, 64)
			if err != nil {
				panic("cost: the table has the line " + line)
			}
			tables[version][row] = picoseconds
		}
	}
	return names, tables
}

// Measured returns the table of one of the Versions. The caller must not change it.
func Measured(version string) Table { return tables[version] }

var natives = func() map[string]Class {
	rows := map[string]Class{}
	for row := Classes; int(row) < len(Names); row++ {
		rows[Names[row]] = row
	}
	return rows
}()

// OfNative returns the class of a call of a native function.
func OfNative(name string) Class {
	if row, ok := natives[name]; ok {
		return row
	}
	return Native
}

// Scale returns a table whose costs are multiplied by a ratio.
func (t Table) Scale(numerator, denominator int64) Table {
	scaled := make(Table, len(t))
	for i, picoseconds := range t {
		scaled[i] = (picoseconds*numerator + denominator/2) / denominator
	}
	return scaled
}
