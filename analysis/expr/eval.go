package expr

import (
	"fmt"

	"workflowls/schema"
)

// Env supplies what an expression reads from outside. It is asked about each context, access and call of a
// function that needs the run (status, hashFiles), outermost first, and answers those that it knows.
type Env func(n *Node) (Value, bool)

// Eval evaluates an expression. Plain evaluation is the case where env knows everything. An error is
// returned only if every run would meet it; one that depends on unknowns makes that part unknown.
func Eval(n *Node, env Env) (Value, *Error) {
	e := evaluator{env: env}
	return e.eval(n), e.err
}

type evaluator struct {
	env    Env
	err    *Error
	doubts int // how many unknowns decide whether evaluation gets here
}

func (e *evaluator) fail(n *Node, stage Stage, format string, args ...any) Value {
	if e.err == nil && e.doubts == 0 {
		e.err = &Error{Span: n.Span, Stage: stage, Message: fmt.Sprintf(format, args...)}
	}
	return Unknown(schema.Any)
}

func (e *evaluator) eval(n *Node) Value {
	switch n.Op {
	case Literal:
		return n.Value
	case Not:
		return Negate(e.eval(n.Args[0]))
	case Compare:
		return compare(n.Name, e.eval(n.Args[0]), e.eval(n.Args[1]))
	case And, Or:
		return e.logical(n)
	case Call:
		return e.call(n)
	case Invalid:
		return Unknown(schema.Any)
	}
	if value, ok := e.env(n); ok {
		return value
	}
	switch n.Op {
	case Context:
		return e.fail(n, Parsing, "there is no context %q", n.Name)
	case Property:
		return e.eval(n.Args[0]).Get(String(n.Name))
	case Index:
		return e.eval(n.Args[0]).Get(e.eval(n.Args[1]))
	}
	return e.eval(n.Args[0]).star()
}

// logical returns the first operand that decides the chain, else the last.
func (e *evaluator) logical(n *Node) Value {
	defer func(doubts int) { e.doubts = doubts }(e.doubts)
	decisive := n.Op == Or
	var outcomes []Value
	for i, operand := range n.Args {
		value := e.eval(operand)
		if i == len(n.Args)-1 || !value.MayBe(!decisive) {
			return OneOf(append(outcomes, value)...)
		}
		if value.MayBe(decisive) {
			outcomes = value.when(decisive, outcomes)
			e.doubts++
		}
	}
	return Null
}

// choose evaluates case().
func (e *evaluator) choose(args []*Node) Value {
	defer func(doubts int) { e.doubts = doubts }(e.doubts)
	var outcomes []Value
	for ; len(args) > 2; args = args[2:] {
		switch test := e.eval(args[0]); {
		case !test.kinds.Has(schema.Bool):
			return e.fail(args[0], Evaluation, "a test of case() must be a boolean, and this is %s", test.kinds.Phrase())
		case !test.MayBe(false):
			return OneOf(append(outcomes, e.eval(args[1]))...)
		case test.MayBe(true):
			e.doubts++
			outcomes = append(outcomes, e.eval(args[1]))
		}
	}
	return OneOf(append(outcomes, e.eval(args[0]))...)
}
