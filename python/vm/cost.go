package vm

import (
	"math/bits"
	"sync"

	"gilscope/python/compile"
	"gilscope/python/cost"
	"gilscope/python/object"
)

// costsOf returns the picoseconds of each class of operation on a machine.
func costsOf(config Config) cost.Table {
	if config.Costs != nil {
		return config.Costs
	}
	version := "3.13"
	switch {
	case config.FreeThreaded:
		version = "3.14t"
	case config.Dialect == compile.Python27:
		version = "2.7"
	case config.Dialect <= compile.Python310:
		version = "3.9"
	}
	table := cost.Measured(version)
	if config.Countdown == 0 {
		return table
	}
	turn := table[cost.NewInt]
	code := countdowns()[config.Dialect]
	for pc, facts := range survey(code) {
		if facts.inLoop {
			turn += instructionCost(table, code, pc)
		}
	}
	return table.Scale(min(config.Countdown, maxCountdown), turn)
}

// maxCountdown keeps the cost of any op well within what Fuel can hold.
const maxCountdown = 5e6

// countdowns has the loop by which costs are scaled, in each dialect.
var countdowns = sync.OnceValue(func() (codes [compile.Python315 + 1]*compile.Code) {
	for dialect := range codes {
		module, err := compile.Compile("", "def countdown(n):\n while n > 0:\n  n -= 1", compile.Dialect(dialect))
		if err != nil {
			panic(err)
		}
		for _, constant := range module.Constants {
			if function, ok := constant.(*compile.Code); ok {
				codes[dialect] = function
			}
		}
	}
	return codes
})

var instructionClasses = map[compile.Opcode]cost.Class{
	compile.Nop: cost.Mark, compile.Pop: cost.Local, compile.Copy: cost.Local, compile.Swap: cost.Local, compile.LoadConst: cost.Local,
	compile.LoadFast: cost.Local, compile.StoreFast: cost.Local, compile.DeleteFast: cost.Local, compile.Jump: cost.Local,
	compile.LoadDeref: cost.Cell, compile.StoreDeref: cost.Cell,
	compile.LoadGlobal: cost.LoadGlobal, compile.StoreGlobal: cost.StoreGlobal, compile.LoadName: cost.LoadName,
	compile.StoreName: cost.StoreGlobal, compile.LoadAttr: cost.LoadAttr, compile.StoreAttr: cost.StoreAttr,
	compile.LoadMethod: cost.LoadMethod, compile.LoadItem: cost.LoadItem, compile.StoreItem: cost.StoreItem, compile.DeleteItem: cost.Local,
	compile.JumpIfFalse: cost.Branch, compile.JumpIfTrue: cost.Branch, compile.GetIter: cost.GetIter, compile.ForIter: cost.ForIter,
	compile.Call: cost.Call, compile.CallMethod: cost.Call, compile.CallStar: cost.CallStar, compile.Return: cost.Frame,
	compile.Yield: cost.Yield, compile.YieldFrom: cost.Await, compile.Await: cost.Await,
	compile.BuildTuple: cost.BuildTuple, compile.BuildList: cost.BuildList, compile.BuildDict: cost.BuildDict,
	compile.BuildSet: cost.BuildDict, compile.BuildSlice: cost.BuildSlice, compile.BuildString: cost.BuildString,
	compile.Format: cost.Format, compile.Unpack: cost.Unpack, compile.ListAppend: cost.Append, compile.DictAdd: cost.StoreItem,
	compile.SetAdd: cost.Local, compile.MakeFunction: cost.MakeFunction, compile.Raise: cost.Raise, compile.PushExcept: cost.Except,
	compile.PopExcept: cost.Local, compile.MatchException: cost.Compare, compile.EnterWith: cost.With,
}

// classes is instructionClasses, for quick use.
var classes = func() (classes [256]cost.Class) {
	for code := range classes {
		class, ok := instructionClasses[compile.Opcode(code)]
		if !ok {
			class = cost.Other
		}
		classes[code] = class
	}
	return classes
}()

func operatorClass(operator compile.Operator) cost.Class {
	switch operator {
	case compile.Add, compile.Subtract, compile.Negative, compile.Positive:
		return cost.Add
	case compile.Multiply, compile.MatrixMultiply:
		return cost.Multiply
	case compile.Divide:
		return cost.Divide
	case compile.FloorDivide, compile.Modulo:
		return cost.Remainder
	case compile.Power:
		return cost.Power
	case compile.ShiftLeft, compile.ShiftRight, compile.And, compile.Or, compile.Xor, compile.Invert:
		return cost.Bitwise
	case compile.Is, compile.IsNot, compile.Not:
		return cost.Branch
	default:
		return cost.Compare
	}
}

// instructionCost returns the picoseconds that an instruction takes whatever its operands are.
func instructionCost(table cost.Table, code *compile.Code, pc int) int64 {
	in := &code.Instructions[pc]
	time := table[classes[in.Op]]
	switch in.Op {
	case compile.Unary, compile.Binary, compile.InPlace, compile.Compare:
		return table[operatorClass(compile.Operator(in.Arg))]
	case compile.LoadGlobal:
		if code.Kind == compile.Module {
			return table[cost.LoadName]
		}
	case compile.Jump, compile.JumpIfFalse, compile.JumpIfTrue:
		if int(in.Arg) <= pc {
			time += table[cost.Loop]
		}
	case compile.Call, compile.CallMethod:
		const most = 100 // more would not fit in Fuel
		time += int64(min(in.Arg, most))*table[cost.Argument] + int64(min(len(code.Keywords[in.Aux]), most))*table[cost.Keyword]
	case compile.Return:
		if code.Kind > compile.Function {
			return table[cost.Yield]
		}
	default:
	}
	return time
}

func (t *Thread) spend(class cost.Class) { t.Spend(t.Costs.Table[class]) }

// quickCosts are those that the quick loop spends by itself.
type quickCosts struct {
	length, append object.Fuel
	// ints has what making an integer costs, by its bits with the sign's.
	ints [65]uint32
}

func newQuickCosts(table cost.Table) quickCosts {
	c := quickCosts{length: object.Fuel(table[cost.Length]), append: object.Fuel(table[cost.Append])}
	const cachedBits, digitBits = 1 + 8, 1 + 30
	for size := cachedBits + 1; size < len(c.ints); size++ {
		c.ints[size] = uint32(table[cost.NewInt])
		if size > digitBits {
			c.ints[size] += uint32(table[cost.WideInt])
		}
	}
	return c
}

func (c *quickCosts) ofInt(n int64) object.Fuel {
	return object.Fuel(c.ints[bits.Len64(uint64(n^n<<1)|1)])
}
