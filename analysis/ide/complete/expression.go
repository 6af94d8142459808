package complete

import (
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/internal/ascii"
)

// inExpression is where a cursor lies in an expression. Offsets are in the text of the scalar.
type inExpression struct {
	*workflow.Template
	*workflow.Expression
	index int
	quote int       // of the string that the cursor is in, or -1
	open  []bracket // around the cursor, the innermost last
}

// bracket is an open `(` or `[`.
type bracket struct {
	at     int
	commas []int
}

// expressionAt returns nil unless offset lies in an expression, or just after one that is not closed.
func expressionAt(view *workspace.View, offset int) *inExpression {
	n := view.At(offset)
	if !n.IsScalar() {
		end := len(strings.TrimRight(view.Text[:offset], " \t\r\n"))
		if n = view.At(end); !n.IsScalar() {
			return nil
		}
		// On a later line, only an indented cursor continues the scalar.
		if view.Lines.Around(offset).Start > end && (n.Key == nil || view.Lines.Column(offset) <= view.Lines.Column(n.Key.Start)) {
			return nil
		}
	}
	t, content := view.Site(n).Template, n.Content()
	isQuoted := n.Style == syntax.SingleQuoted || n.Style == syntax.DoubleQuoted
	if t == nil || offset < content.Start || isQuoted && offset > content.End && !n.Broken {
		return nil
	}
	x := &inExpression{Template: t, index: n.Index(offset), quote: -1}
	if x.Expression = t.ExpressionAt(x.index); x.Expression == nil {
		return nil
	}
	for at := x.Body.Start; at < x.index; at++ {
		switch c := n.Text[at]; {
		case c == '\'' && x.quote < 0:
			x.quote = at
		case c == '\'' && at+1 < x.index && n.Text[at+1] == '\'':
			at++
		case c == '\'':
			x.quote = -1
		case x.quote >= 0:
		case c == '(' || c == '[':
			x.open = append(x.open, bracket{at: at})
		case len(x.open) == 0:
		case c == ')' || c == ']':
			x.open = x.open[:len(x.open)-1]
		case c == ',':
			x.open[len(x.open)-1].commas = append(x.open[len(x.open)-1].commas, at)
		}
	}
	return x
}

func (r *request) expression(x *inExpression) {
	if x.quote >= 0 {
		r.inString(x)
		return
	}
	r.word = r.nameAround()
	start := x.Index(r.word.Start)
	switch before := x.before(start); {
	case strings.HasSuffix(before, "."):
		r.members(x, x.operandBefore(x.Body.Start+len(before)-1), r.afterDot(x))
	case before != "" && !strings.ContainsAny(before[len(before)-1:], "(,[!=<>&|"):
		// An operator must follow.
	default:
		quoted := func(text string) Item { return Item{Insert: x.spell(expr.Quote(text))} }
		if strings.HasSuffix(before, "[") {
			r.members(x, x.operandBefore(x.Body.Start+len(before)-1), quoted)
		}
		r.comparands(x, x.counterpart(start), quoted)
		r.operands(x.Site, "")
	}
}

// inString offers names between `['` and `']`, and elsewhere the values that the string is compared with.
func (r *request) inString(x *inExpression) {
	text, start, end := x.Text[:x.Body.End], x.quote+1, x.index
	closer, line := "'", r.Lines.Around(r.offset)
	before := x.before(x.quote)
	other, inJSON := x.counterpart(x.quote), strings.HasSuffix(strings.ToLower(before), "fromjson(")
	if other == nil {
		other = x.laterCounterpart()
	}
	// A string is closed if the quotes that follow do not pair up among themselves.
	if rest := text[end:]; strings.Count(rest, "'")%2 == 1 {
		end, closer = end+strings.IndexByte(rest, '\''), ""
	} else {
		end = x.Index(r.nameAround().End)
	}
	if inJSON {
		if strings.Count(text[start:x.index], `"`)%2 == 0 {
			return
		}
		start, closer = start+strings.LastIndexByte(text[start:x.index], '"')+1, `"`
		if i := strings.IndexAny(text[x.index:max(end, x.index)], `",]`); i >= 0 {
			if end = x.index + i; text[end] == '"' {
				closer = ""
			}
		}
	}
	r.word = x.Source(syntax.Span{Start: start, End: max(start, end)})
	if r.word.Start < line.Start || r.word.Start > r.offset {
		return
	}
	r.word.End = min(max(r.word.End, r.offset), line.End)
	isIndex := strings.HasSuffix(before, "[")
	if isIndex && closer != "" && !strings.HasPrefix(r.Text[r.word.End:], "]") {
		closer += "]"
	}
	spell := func(text string) Item { return Item{Insert: x.spell(strings.ReplaceAll(text, "'", "''") + closer)} }
	if isIndex {
		r.members(x, x.operandBefore(x.Body.Start+len(before)-1), spell)
	} else {
		r.comparands(x, other, spell)
	}
}

// afterDot spells a property's name, in brackets if it cannot follow a dot.
func (r *request) afterDot(x *inExpression) func(name string) Item {
	return func(name string) Item {
		if expr.IsName(name) || name == "*" || r.Text[r.word.Start-1] != '.' {
			return Item{Insert: literal(name)}
		}
		return Item{Insert: x.spell("[" + expr.Quote(name) + "]"), Span: syntax.Span{Start: r.word.Start - 1, End: r.word.End}, Filter: "." + name}
	}
}

// nameAround returns the span of the name that touches the cursor.
func (r *request) nameAround() syntax.Span {
	span := syntax.Span{Start: r.offset, End: r.offset}
	for span.Start > 0 && isNameByte(r.Text[span.Start-1]) {
		span.Start--
	}
	for span.End < len(r.Text) && isNameByte(r.Text[span.End]) {
		span.End++
	}
	return span
}

func isNameByte(c byte) bool { return ascii.IsNameByte(c) || c >= 0x80 }

// spell writes a part of an expression as the scalar's own quotes need it.
func (x *inExpression) spell(text string) Snippet {
	switch x.Style {
	case syntax.SingleQuoted:
		text = escapeFor('\'', text)
	case syntax.DoubleQuoted:
		text = escapeFor('"', text)
	}
	return literal(text)
}

// before returns the expression's text up to an offset, without white space at its end.
func (x *inExpression) before(at int) string {
	return strings.TrimRight(x.Text[x.Body.Start:max(at, x.Body.Start)], " \t\n")
}

// operandBefore returns the widest operand that ends just before an offset, or nil.
func (x *inExpression) operandBefore(at int) *expr.Node {
	end := x.Body.Start + len(x.before(at))
	for n := range x.Expression.Tree.All() {
		isWhole := n.Outer != n.Span || n.Op != expr.Invalid && n.Op != expr.Not && n.Op != expr.Compare && n.Op != expr.And && n.Op != expr.Or
		if n.Outer.End == end && isWhole {
			return n
		}
	}
	return nil
}

// callee returns the name before a bracket.
func (x *inExpression) callee(b bracket) string {
	before := x.before(b.at)
	start := len(before)
	for start > 0 && isNameByte(before[start-1]) {
		start--
	}
	return before[start:]
}

// counterpart returns the operand that the one starting at an offset is compared with, if that stands before it.
func (x *inExpression) counterpart(at int) *expr.Node {
	before := x.before(at)
	end := x.Body.Start + len(before)
	if strings.HasSuffix(before, "==") || strings.HasSuffix(before, "!=") {
		return x.operandBefore(end - len("=="))
	}
	if len(x.open) > 0 && strings.HasSuffix(before, ",") {
		if b := x.open[len(x.open)-1]; len(b.commas) == 1 && compares(x.callee(b)) {
			return x.operandBefore(end - len(","))
		}
	}
	return nil
}

// laterCounterpart is counterpart for a closed string that stands first, alone or inside fromJSON.
func (x *inExpression) laterCounterpart() *expr.Node {
	n := x.Expression.Tree.At(x.quote + 1)
	if n != nil && n.Parent != nil && n.Parent.Calls("fromJSON") {
		n = n.Parent
	}
	if n == nil || n.Parent == nil || len(n.Parent.Args) != 2 || n.Parent.Args[0] != n {
		return nil
	}
	if n.Parent.IsEquality() || n.Parent.Calls("contains") {
		return n.Parent.Args[1]
	}
	return nil
}

func compares(function string) bool {
	function = strings.ToLower(function)
	return function == "contains" || function == "startswith" || function == "endswith"
}
