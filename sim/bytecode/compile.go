package bytecode

import (
	"cmp"
	"slices"

	"gilscope/python/compile"
	"gilscope/python/syntax"
)

// An Instruction is one line of what the dis module prints for the statement within a function.
type Instruction struct {
	compile.Entry
	// Checks says whether the interpreter, after this instruction, counts a tick
	// (2.7) or looks for a request to drop the GIL (3.x).
	Checks bool

	code *compile.Code
}

// Compile returns the statement's instructions. Names that are not local are globals.
func (s *Statement) Compile(dialect compile.Dialect, isLocal func(name string) bool) ([]Instruction, error) {
	if _, _, err := evaluate(s.value); err != nil {
		return nil, err
	}
	module, err := compile.Tree("", []syntax.Stmt{s.function(isLocal)}, dialect)
	if err != nil {
		return nil, err
	}
	code := module.Constants[0].(*compile.Code)
	var instructions []Instruction
	for _, entry := range code.Listing() {
		if entry.From > 0 { // the first is the function's start
			instructions = append(instructions, Instruction{entry, entry.Check == compile.Always, code})
		}
		op := code.Instructions[entry.From].Op
		if op == compile.StoreFast || op == compile.StoreGlobal {
			break
		}
	}
	return instructions, nil
}

// function puts the statement in one whose parameters are its locals.
func (s *Statement) function(isLocal func(name string) bool) *syntax.Function {
	at := syntax.Position{Line: 1, Column: 1}
	target := &syntax.Name{Position: at, ID: s.Target}
	globals := &syntax.Declaration{Position: at, Global: true}
	f := &syntax.Function{Position: at, Name: &syntax.Name{Position: at, ID: "step"}}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(s.Names()))) {
		if isLocal(name) {
			f.Parameters = append(f.Parameters, syntax.Parameter{Name: &syntax.Name{Position: at, ID: name}, Kind: syntax.Positional})
		} else {
			globals.Names = append(globals.Names, name)
		}
	}
	f.Body = []syntax.Stmt{globals, &syntax.Assign{Position: at, Targets: []syntax.Expr{target}, Value: s.value}}
	if s.Operator != "" {
		f.Body[1] = &syntax.AugAssign{Position: at, Operator: s.Operator, Target: target, Value: s.value}
	}
	return f
}

// evaluate works out the parts of an expression that have no names. The compiler
// does so too, but with integers of any size, and these must stay within 64 bits.
func evaluate(e syntax.Expr) (value int64, constant bool, err error) {
	switch e := e.(type) {
	case *syntax.Literal:
		return e.Value.(int64), true, nil
	case *syntax.Unary:
		value, constant, err = evaluate(e.Operand)
		if constant && err == nil {
			value, err = operateUnary(e.Operator, value)
		}
	case *syntax.Binary:
		left, leftConstant, leftErr := evaluate(e.Left)
		right, rightConstant, rightErr := evaluate(e.Right)
		constant, err = leftConstant && rightConstant, cmp.Or(leftErr, rightErr)
		if constant && err == nil {
			value, err = operate(left, e.Operator, right)
		}
	}
	return value, constant, err
}
