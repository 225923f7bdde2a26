package compile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gilscope/python/number"
	"gilscope/python/text"
)

// An Entry is an instruction as the dis module of the dialect names it, before the interpreter has specialised it.
type Entry struct {
	Op, Arg string
	Line    int
	// Check says when the thread can lose the GIL after this instruction.
	Check Check
	// Code.Instructions[From:To] do the work. Where CPython takes several instructions for one of ours, the last has it.
	From, To int
}

// String gives the entry as dis does, such as "LOAD_FAST x".
func (e Entry) String() string { return strings.TrimSpace(e.Op + " " + e.Arg) }

// ListLine lists a line's instructions in a Code and in those within it, outer ones first.
// It leaves out what runs only to pass on an exception that the line did not catch.
func (code *Code) ListLine(line int) []Entry {
	var entries []Entry
	passing := code.passingOn()
	for _, entry := range code.Listing() {
		if entry.Line == line && !passing[entry.From] {
			entries = append(entries, entry)
		}
	}
	for _, constant := range code.Constants {
		if inner, ok := constant.(*Code); ok && inner.Line <= line {
			entries = append(entries, inner.ListLine(line)...)
		}
	}
	return entries
}

// passingOn marks the instructions that only a handler other than an except clause leads to.
func (code *Code) passingOn() []bool {
	passing := slices.Repeat([]bool{true}, len(code.Instructions))
	pending := []int32{0}
	for i, in := range code.Instructions {
		if in.Op == PushExcept && in.role == exceptClauses {
			pending = append(pending, int32(i))
		}
	}
	for len(pending) > 0 {
		i := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		in := &code.Instructions[i]
		if passing[i] && in.Op.FallsThrough() {
			pending = append(pending, i+1)
		}
		if passing[i] && in.Op.IsJump() {
			pending = append(pending, in.Arg)
		}
		passing[i] = false
	}
	return passing
}

// Listing names all of a Code's instructions. It leaves out those of CPython's
// that only keep its books and are never check points, such as NOP and PUSH_NULL.
func (code *Code) Listing() []Entry {
	l := lister{Code: code, target: make([]bool, len(code.Instructions)+1)}
	for _, in := range code.Instructions {
		if in.Op.IsJump() {
			l.target[in.Arg] = true
		}
	}
	for _, h := range code.Handlers {
		l.target[h.Target] = true
	}
	for l.at = range code.Instructions {
		l.in = &code.Instructions[l.at]
		if l.in.role != hidden {
			l.list()
		}
	}
	return l.entries
}

type lister struct {
	*Code
	target  []bool // by instruction
	at      int
	in      *Instruction
	entries []Entry
}

// add lists the current instruction as one or more of CPython's, separated by spaces. The last has the argument and the check.
func (l *lister) add(ops, arg string) {
	if ops == "" {
		return
	}
	for op := range strings.SplitSeq(ops, " ") {
		l.entries = append(l.entries, Entry{Op: op, Line: int(l.in.Line), From: l.at, To: l.at})
	}
	last := &l.entries[len(l.entries)-1]
	last.Arg, last.Check, last.To = arg, l.in.Check, l.at+1
}

// previous returns the last entry if it always runs just before the current instruction, on the same line.
func (l *lister) previous() Entry {
	n := len(l.entries)
	if n > 0 && !l.target[l.at] && l.entries[n-1].To == l.at && l.entries[n-1].Line == int(l.in.Line) {
		return l.entries[n-1]
	}
	return Entry{}
}

// merge is like add, for one instruction of CPython's that also does the work of the last entry.
func (l *lister) merge(op, arg string) {
	from := l.entries[len(l.entries)-1].From
	l.entries = l.entries[:len(l.entries)-1]
	l.add(op, arg)
	l.entries[len(l.entries)-1].From = from
}

func (l *lister) list() {
	in := l.in
	switch in.Op {
	case LoadConst:
		l.add(l.constantName(), constantText(l.Constants[in.Arg]))
	case LoadFast, StoreFast:
		l.local()
	case Unary, Binary, InPlace, Compare:
		l.add(l.Dialect.operatorName(in.Op, Operator(in.Arg)))
	case Jump, JumpIfFalse, JumpIfTrue:
		l.jump()
	case Call, CallMethod:
		l.call()
	case Copy, Swap:
		l.add(l.Dialect.shuffleName(in))
	case Return:
		before := l.previous()
		if before.Op == "LOAD_CONST" && (l.Dialect == Python312 || l.Dialect == Python313) {
			l.merge("RETURN_CONST", before.Arg)
		} else {
			l.add("RETURN_VALUE", "")
		}
	default:
		l.add(l.Dialect.name(in), l.argument())
	}
}

func (l *lister) argument() string {
	in := l.in
	switch in.Op {
	case DeleteFast, MakeCell, LoadDeref, StoreDeref, DeleteDeref:
		return l.Locals[in.Arg]
	case LoadGlobal, StoreGlobal, DeleteGlobal, LoadName, StoreName, DeleteName, LoadAttr, StoreAttr, DeleteAttr, LoadMethod,
		Import, ImportFrom:
		return l.Names[in.Arg]
	case BuildTuple, BuildList, BuildSet, BuildDict, BuildSlice, BuildString, Unpack, Raise:
		return strconv.Itoa(int(in.Arg))
	case MakeFunction:
		return l.Constants[in.Arg].(*Code).Name
	case ForIter:
		return l.destination()
	case LoadItem:
		if l.Dialect >= Python314 {
			return "[]"
		}
	default:
	}
	return ""
}

func (l *lister) destination() string { return fmt.Sprintf("→ %d", l.Instructions[l.in.Arg].Line) }

func (l *lister) constantName() string {
	value := l.Constants[l.in.Arg]
	n, integer := value.(int64)
	_, tuple := value.(Tuple)
	switch {
	case l.in.role == globalConstant && l.Kind <= ClassBody:
		return "LOAD_NAME"
	case l.in.role == globalConstant:
		return "LOAD_GLOBAL"
	case l.Dialect >= Python314 && integer && 0 <= n && n < 256:
		return "LOAD_SMALL_INT"
	case l.Dialect >= Python315 && !tuple && slices.Contains([]Constant{nil, true, false, "", int64(-1)}, value):
		return "LOAD_COMMON_CONSTANT"
	}
	return "LOAD_CONST"
}

func constantText(value Constant) string {
	switch value := value.(type) {
	case nil:
		return "None"
	case bool:
		return map[bool]string{false: "False", true: "True"}[value]
	case float64:
		return number.Repr(value)
	case string:
		return text.Quote(value)
	case Bytes:
		return text.QuoteBytes(string(value))
	case Ellipsis:
		return "Ellipsis"
	case Tuple:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = constantText(item)
		}
		if len(items) == 1 {
			return "(" + items[0] + ",)"
		}
		return "(" + strings.Join(items, ", ") + ")"
	}
	return fmt.Sprint(value)
}

func (l *lister) local() {
	op, name := "LOAD_FAST", l.Locals[l.in.Arg]
	switch {
	case l.in.Op == StoreFast:
		op = "STORE_FAST"
	case l.Dialect >= Python312 && l.in.Unbound:
		op = "LOAD_FAST_CHECK"
	}
	borrows := l.Dialect >= Python314 && op == "LOAD_FAST" && l.borrows(l.at)
	// From 3.13, two of these in a row are one instruction, unless the first loads and the second stores.
	before := l.previous()
	if l.Instructions[l.at-1].role == callee { // PUSH_NULL comes between
		before = Entry{}
	}
	first := strings.TrimSuffix(before.Op, "_BORROW")
	pair := first + "_" + op
	switch {
	case l.Dialect >= Python313 && borrows && before.Op == "LOAD_FAST_BORROW":
		l.merge("LOAD_FAST_BORROW_LOAD_FAST_BORROW", before.Arg+", "+name)
	case l.Dialect >= Python313 && (pair == "LOAD_FAST_LOAD_FAST" || pair == "STORE_FAST_LOAD_FAST" || pair == "STORE_FAST_STORE_FAST"):
		l.merge(pair, before.Arg+", "+name)
	case borrows:
		l.add("LOAD_FAST_BORROW", name)
	default:
		l.add(op, name)
	}
}

// borrows reports whether the value that an instruction loads can do without a reference of its
// own: it is used up before any branch, and before its variable changes, and not by a store to a local.
func (l *lister) borrows(load int) bool {
	place := l.Instructions[load].Depth
	for i := load + 1; !l.target[i]; i++ {
		in := &l.Instructions[i]
		top := in.Depth - 1
		switch {
		case in.Op == StoreFast && (top == place || in.Arg == l.Instructions[load].Arg):
			return false
		case in.Op == Swap && place == top:
			place = in.Depth - in.Arg
		case in.Op == Swap && place == in.Depth-in.Arg:
			place = top
		case in.Op == Copy || in.Op == Swap:
		case in.Op == GetIter && l.Dialect >= Python315 && place == top: // a list may stay there, as its own iterator
			return false
		case in.Depth+in.Effect(false)-in.results() <= place:
			return true
		case in.Op.IsJump() || !in.Op.FallsThrough():
			return false
		}
	}
	return false
}

// results returns how many new operands an instruction leaves.
func (in *Instruction) results() int32 {
	switch in.Op {
	case Nop, Pop, StoreFast, StoreDeref, StoreGlobal, StoreName, StoreAttr, StoreItem, DeleteAttr, DeleteItem, JumpIfFalse, JumpIfTrue,
		Jump, Return, Raise, ListAppend, SetAdd, DictAdd, ListExtend, SetUpdate, DictUpdate, DictMerge:
		return 0
	case LoadMethod, EnterWith:
		return 2
	case Unpack, UnpackStar:
		return in.Effect(false) + 1
	default:
		return 1
	}
}

func (l *lister) jump() {
	in, d := l.in, l.Dialect
	backward := int(in.Arg) <= l.at
	if in.Op == Jump {
		l.add(d.jumpName(in.role, backward), l.destination())
		return
	}
	tests := [2]string{"TRUE", "FALSE"} // that on which it jumps, and the other
	if in.Op == JumpIfFalse {
		tests = [2]string{"FALSE", "TRUE"}
	}
	before := l.previous()
	switch {
	case in.role == orPop && d <= Python311:
		l.add("JUMP_IF_"+tests[0]+"_OR_POP", l.destination())
		return
	case in.role == matchException && Python39 <= d && d <= Python310:
		l.merge("JUMP_IF_NOT_EXC_MATCH", l.destination())
		return
	case d >= Python311 && before.Op == "IS_OP" && l.followsNone():
		l.entries = l.entries[:len(l.entries)-2]
		if (before.Arg == "is") == (in.Op == JumpIfTrue) {
			tests = [2]string{"NONE", "NOT_NONE"}
		} else {
			tests = [2]string{"NOT_NONE", "NONE"}
		}
	case d >= Python313 && !slices.Contains([]string{"COMPARE_OP", "IS_OP", "CONTAINS_OP", "CHECK_EXC_MATCH"}, before.Op):
		l.entries = append(l.entries, Entry{Op: "TO_BOOL", Line: int(in.Line), From: l.at, To: l.at})
	}
	switch {
	case d == Python311 && backward:
		l.add("POP_JUMP_BACKWARD_IF_"+tests[0], l.destination())
	case d == Python311:
		l.add("POP_JUMP_FORWARD_IF_"+tests[0], l.destination())
	case d >= Python312 && backward: // a conditional jump only goes forward, over this one
		l.add("POP_JUMP_IF_"+tests[1]+" JUMP_BACKWARD", l.destination())
		l.entries[len(l.entries)-1].Check = Always
	default:
		l.add("POP_JUMP_IF_"+tests[0], l.destination())
	}
}

// followsNone reports whether the comparison just before the current instruction is with None.
func (l *lister) followsNone() bool {
	operand := &l.Instructions[l.at-2]
	return !l.target[l.at-1] && operand.Op == LoadConst && l.Constants[operand.Arg] == nil
}

func (l *lister) call() {
	in, d := l.in, l.Dialect
	count, keywords := strconv.Itoa(int(in.Arg)), in.Aux != 0
	switch {
	case in.role == exitCall && d == Python27:
		l.add("WITH_CLEANUP", "")
	case d == Python27:
		l.add("CALL_FUNCTION", count)
	case keywords && d <= Python310:
		l.add("LOAD_CONST CALL_FUNCTION_KW", count)
	case keywords && d >= Python313:
		l.add("LOAD_CONST CALL_KW", count)
	case d >= Python311:
		l.add("CALL", count)
	case in.Op == CallMethod:
		l.add("CALL_METHOD", count)
	default:
		l.add("CALL_FUNCTION", count)
	}
}
