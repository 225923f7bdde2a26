package vm

import (
	"gilscope/python/compile"
	"gilscope/python/object"
)

// costs are picoseconds.
type costs struct {
	object.Costs
	unit, unwind, inlined, append, collect, generator int64
}

func newCosts(config Config) costs {
	unit := int64(4000)
	if config.Countdown > 0 {
		unit = config.Countdown / 8
	}
	return costs{object.Costs{Nanosecond: unit / 4, Native: 4 * unit, Special: 10 * unit, Instance: 15 * unit, Lookup: 4 * unit,
		Item: 2 * unit, Concat: 6 * unit, Byte: unit / 100, Digits: 12 * unit}, unit, 20 * unit, unit, 2 * unit, 8 * unit, 30 * unit}
}

func (c *costs) instruction(code *compile.Code, pc int) object.Fuel {
	if code.Instructions[pc].Op == compile.Return {
		return object.Fuel(6 * c.unit)
	}
	return object.Fuel(c.unit)
}
