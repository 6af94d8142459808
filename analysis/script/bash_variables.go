package script

import (
	"strings"

	sh "mvdan.cc/sh/v3/syntax"
)

func (b *bashReader) wordList(words []*sh.Word) {
	for _, word := range words {
		b.word(word)
	}
}

// word finds the variables and commands inside a word, which may be nil.
func (b *bashReader) word(word *sh.Word) {
	if word != nil {
		b.parts(word.Parts)
	}
}

func (b *bashReader) parts(parts []sh.WordPart) {
	for _, part := range parts {
		switch part := part.(type) {
		case *sh.DblQuoted:
			b.parts(part.Parts)
		case *sh.ParamExp:
			b.parameter(part)
		case *sh.CmdSubst:
			b.statements(part.Stmts, sink{})
		case *sh.ProcSubst:
			b.statements(part.Stmts, sink{})
		case *sh.ArithmExp:
			b.arithmetic(part.X)
		}
	}
}

func (b *bashReader) parameter(p *sh.ParamExp) {
	switch {
	case p.Param == nil || p.Names != 0:
	case p.Short:
		b.read(b.span(p.Param), false)
	default:
		b.variable(&b.Reads, b.span(p.Param), false)
	}
	b.arithmetic(p.Index)
	if p.Slice != nil {
		b.arithmetic(p.Slice.Offset)
		b.arithmetic(p.Slice.Length)
	}
	if p.Repl != nil {
		b.word(p.Repl.Orig)
		b.word(p.Repl.With)
	}
	if p.Exp != nil {
		if p.Param != nil && (p.Exp.Op == sh.AssignUnset || p.Exp.Op == sh.AssignUnsetOrNull) {
			b.variable(&b.Assigns, b.span(p.Param), false)
		}
		b.word(p.Exp.Word)
	}
}

func (b *bashReader) arithmetic(x sh.ArithmExpr) {
	switch x := x.(type) {
	case *sh.Word:
		if x.Lit() != "" {
			b.variable(&b.Reads, b.span(x), false)
		}
		b.word(x)
	case *sh.BinaryArithm:
		if name, ok := x.X.(*sh.Word); ok && x.Op == sh.Assgn {
			b.variable(&b.Assigns, b.span(name), false)
			b.word(name)
		} else {
			b.arithmetic(x.X)
		}
		b.arithmetic(x.Y)
	case *sh.UnaryArithm:
		b.arithmetic(x.X)
	case *sh.ParenArithm:
		b.arithmetic(x.X)
	}
}

// expansions walks the constructs that hold words but print nothing.
func (b *bashReader) expansions(node sh.Node) {
	switch n := node.(type) {
	case *sh.Word:
		b.word(n)
	case *sh.DeclClause:
		for _, assign := range n.Args {
			// `export NAME` passes on a value that comes from elsewhere.
			if assign.Naked && assign.Name != nil && n.Variant.Value == "export" {
				b.variable(&b.Reads, b.span(assign.Name), false)
			} else {
				b.assignment(assign)
			}
		}
	case *sh.WordIter:
		if n.Name != nil {
			b.variable(&b.Assigns, b.span(n.Name), false)
		}
		b.wordList(n.Items)
	case *sh.CStyleLoop:
		b.arithmetic(n.Init)
		b.arithmetic(n.Cond)
		b.arithmetic(n.Post)
	case *sh.ArithmCmd:
		b.arithmetic(n.X)
	case *sh.LetClause:
		for _, x := range n.Exprs {
			b.arithmetic(x)
		}
	case *sh.TestClause:
		b.expansions(n.X)
	case *sh.BinaryTest:
		b.expansions(n.X)
		b.expansions(n.Y)
	case *sh.UnaryTest:
		if name, ok := n.X.(*sh.Word); ok && n.Op == sh.TsVarSet {
			b.variable(&b.Reads, b.span(name), false)
		}
		b.expansions(n.X)
	case *sh.ParenTest:
		b.expansions(n.X)
	}
}

func (b *bashReader) assignment(a *sh.Assign) {
	if a.Name != nil {
		b.variable(&b.Assigns, b.span(a.Name), false)
	}
	b.bindCopy(a)
	b.arithmetic(a.Index)
	b.word(a.Value)
	if a.Array != nil {
		for _, element := range a.Array.Elems {
			b.word(element.Value)
		}
	}
}

// builtinAssignments records the variables that commands such as read name in their arguments.
func (b *bashReader) builtinAssignments(args []Word) {
	list := &b.Assigns
	switch args[0].Text {
	case "read", "mapfile", "readarray":
		args = args[1:]
	case "getopts":
		args = args[min(2, len(args)):min(3, len(args))]
	case "printf":
		if len(args) < 3 || args[1].Text != "-v" {
			return
		}
		args = args[2:3]
	case "printenv":
		list, args = &b.Reads, args[1:]
	default:
		return
	}
	for _, arg := range args {
		if start := arg.Span.Start + strings.Index(arg.Span.In(b.source), arg.Text); arg.Literal && start >= arg.Span.Start {
			b.variable(list, between(start, start+len(arg.Text)), false)
		}
	}
}
