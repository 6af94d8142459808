package expr

import (
	"strconv"
	"strings"

	"workflowls/schema"
)

// maxText is GitHub's memory limit for one result, in characters.
const maxText = 1 << 19

func (e *evaluator) call(n *Node) Value {
	f := n.Function
	switch {
	case f == nil || len(n.Args) < f.Min || len(n.Args) > f.Max:
		return Unknown(schema.Any)
	case f.Name == "case":
		return e.choose(n.Args)
	case f.Name == "always":
		return Bool(true)
	case f.Needs != 0:
		if value, ok := e.env(n); ok {
			return value
		}
		return Unknown(f.Returns)
	}

	first := e.eval(n.Args[0])
	if first.few() != nil {
		e.doubts++
		defer func() { e.doubts-- }()
	}
	rest := make([]Value, len(n.Args)-1, len(n.Args))
	if f.Name != "format" { // which evaluates only the arguments that it uses
		for i := range rest {
			rest[i] = e.eval(n.Args[i+1])
		}
	}
	second := append(rest, String(","))[0]
	if f.Name == "format" {
		second = Null
	}
	result := cross(first, second, func(a, b Value) Value { return e.apply(n, a, b, rest) })
	if len(first.text)+len(second.text)+len(result.text) > maxText {
		return e.fail(n, Evaluation, "this result is over GitHub's memory limit")
	}
	if result.form == unknown {
		result.kinds &= f.Returns
	}
	return result
}

// apply calls a function on one alternative of each of its first two arguments.
func (e *evaluator) apply(n *Node, a, b Value, rest []Value) Value {
	switch name := n.Function.Name; {
	case name == "contains" && a.Is(schema.Array):
		found := Bool(false)
		for _, item := range a.Items() {
			if equal := Equal(item, b); !equal.MayBe(false) {
				return Bool(true)
			} else if equal.MayBe(true) {
				found = Unknown(schema.Bool)
			}
		}
		return found
	case name == "format" && a.form == single:
		return e.format(n, a.Text(), rest)
	case !a.IsKnown() || b.form != single:
		return Unknown(n.Function.Returns)
	case name == "contains":
		return testText(strings.Contains, a, b)
	case name == "startsWith":
		return testText(strings.HasPrefix, a, b)
	case name == "endsWith":
		return testText(strings.HasSuffix, a, b)
	case name == "join":
		return join(a, b)
	case name == "toJSON":
		return String(a.JSON())
	}
	value, err := ParseJSON(a.Text())
	if err != nil {
		return e.fail(n.Args[0], Evaluation, "fromJSON() fails on this text: %v", err)
	}
	return value
}

func testText(test func(text, part string) bool, a, b Value) Value {
	return Bool(!(a.kinds | b.kinds).Has(schema.Collection) && test(fold(a.Text()), fold(b.Text())))
}

func join(items, separator Value) Value {
	if items.kinds == schema.Object {
		return String("")
	}
	if items.kinds != schema.Array {
		return String(items.Text())
	}
	if separator.kinds.Has(schema.Collection) {
		separator = String(",")
	}
	var parts []Value
	for _, item := range items.Items() {
		parts = append(parts, separator, item)
	}
	return Concat(parts[min(1, len(parts)):]...)
}

// format fills in a template. The zero values in args stand for arguments not yet evaluated.
func (e *evaluator) format(n *Node, template string, args []Value) Value {
	pieces, ok := SplitFormat(template)
	if !ok {
		return e.fail(n.Args[0], Evaluation, "this format string has a lone brace: write {0} for a value, and {{ or }} for a brace")
	}
	parts, size := make([]Value, len(pieces)), 0
	for i, piece := range pieces {
		switch {
		case piece.Arg < 0:
			parts[i] = String(piece.Text)
		case piece.Arg >= len(args):
			return e.fail(n.Args[0], Evaluation, "this format string uses {%d}, but the values after it number %d", piece.Arg, len(args))
		default:
			if args[piece.Arg].kinds == 0 {
				args[piece.Arg] = e.eval(n.Args[piece.Arg+1])
			}
			parts[i] = args[piece.Arg]
		}
		if size += len(parts[i].text); size > maxText {
			return e.fail(n, Evaluation, "this result is over GitHub's memory limit")
		}
	}
	return Concat(parts...)
}

// Piece is a part of a format string: a placeholder, or with an Arg below 0, text.
type Piece struct {
	Text string
	Arg  int
}

// SplitFormat takes a format string apart. It fails on a lone brace.
func SplitFormat(template string) (pieces []Piece, ok bool) {
	for template != "" {
		brace := strings.IndexAny(template, "{}")
		switch {
		case brace < 0:
			return append(pieces, Piece{template, -1}), true
		case brace+1 < len(template) && template[brace+1] == template[brace]:
			pieces, template = append(pieces, Piece{template[:brace+1], -1}), template[brace+2:]
			continue
		}
		digits, rest, closed := strings.Cut(template[brace+1:], "}")
		index, err := strconv.ParseUint(strings.TrimSuffix(digits, ":"), 10, 8)
		if template[brace] == '}' || !closed || err != nil {
			return nil, false
		}
		pieces, template = append(pieces, Piece{template[:brace], -1}, Piece{Arg: int(index)}), rest
	}
	return pieces, true
}
