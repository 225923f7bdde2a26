package bytecode

import (
	"math"

	"gilscope/internal/words"
	"gilscope/python/compile"
)

// An Env holds a frame's variables, and watches its value stack.
type Env interface {
	Load(global string) int64
	Store(global string, value int64)
	LoadLocal(name string) int64
	StoreLocal(name string, value int64)
	Pushed(value int64)
	Popped(value int64)
}

// A Frame is the state of one thread's statement. After a whole statement its
// stack is empty, so it can run the next.
type Frame struct {
	Stack []int64
	// Result is the last value that was stored.
	Result int64
}

// The ways in which an instruction fails. Python would raise on the last two.
var (
	ErrOverflow      = words.Error("statement.overflow")
	ErrZeroDivision  = words.Error("statement.zero_division")
	ErrNegativeShift = words.Error("statement.negative_shift")
)

// Execute runs one instruction. After an error the frame is of no further use.
func (f *Frame) Execute(in *Instruction, env Env) error {
	for i := in.From; i < in.To; i++ {
		if err := f.execute(in.code, &in.code.Instructions[i], env); err != nil {
			return err
		}
	}
	return nil
}

func (f *Frame) execute(code *compile.Code, in *compile.Instruction, env Env) (err error) {
	var result int64
	switch in.Op {
	case compile.StoreFast:
		f.Result = f.pop(env)
		env.StoreLocal(code.Locals[in.Arg], f.Result)
		return nil
	case compile.StoreGlobal:
		f.Result = f.pop(env)
		env.Store(code.Names[in.Arg], f.Result)
		return nil
	case compile.LoadConst:
		result = code.Constants[in.Arg].(int64)
	case compile.LoadFast:
		result = env.LoadLocal(code.Locals[in.Arg])
	case compile.LoadGlobal:
		result = env.Load(code.Names[in.Arg])
	case compile.Unary:
		result, err = operateUnary(compile.Operator(in.Arg).Symbol(), f.pop(env))
	default:
		right := f.pop(env)
		result, err = operate(f.pop(env), compile.Operator(in.Arg).Symbol(), right)
	}
	if err == nil {
		f.push(result, env)
	}
	return err
}

func (f *Frame) push(value int64, env Env) {
	f.Stack = append(f.Stack, value)
	env.Pushed(value)
}

func (f *Frame) pop(env Env) int64 {
	value := f.Stack[len(f.Stack)-1]
	f.Stack = f.Stack[:len(f.Stack)-1]
	env.Popped(value)
	return value
}

func operateUnary(operator string, value int64) (int64, error) {
	if operator == "~" {
		return ^value, nil
	}
	return operate(0, operator, value)
}

// operate follows Python, which rounds a quotient down and never wraps around.
func operate(a int64, operator string, b int64) (int64, error) {
	switch operator {
	case "+":
		return exact(a+b, (a+b > a) == (b > 0))
	case "-":
		return exact(a-b, (a-b < a) == (b > 0))
	case "*":
		return exact(a*b, a == 0 || a*b/a == b && (a != -1 || b != math.MinInt64))
	case "&":
		return a & b, nil
	case "|":
		return a | b, nil
	case "^":
		return a ^ b, nil
	case "<<", ">>":
		return shift(a, operator, b)
	}
	if b == 0 {
		return 0, ErrZeroDivision
	}
	quotient, remainder := a/b, a%b
	if remainder != 0 && (remainder < 0) != (b < 0) {
		quotient, remainder = quotient-1, remainder+b
	}
	if operator == "%" {
		return remainder, nil
	}
	return exact(quotient, a != math.MinInt64 || b != -1)
}

func shift(a int64, operator string, b int64) (int64, error) {
	switch {
	case b < 0:
		return 0, ErrNegativeShift
	case operator == ">>":
		return a >> b, nil
	}
	return exact(a<<b, a<<b>>b == a)
}

func exact(result int64, fits bool) (int64, error) {
	if !fits {
		return 0, ErrOverflow
	}
	return result, nil
}
