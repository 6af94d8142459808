package script

import (
	"strings"

	sh "mvdan.cc/sh/v3/syntax"

	"workflowls/analysis/syntax"
)

// Quoting is the kind of place in a script that an offset lies in.
type Quoting uint8

// PowerShell's here-strings count as here-documents.
const (
	UnknownQuoting Quoting = iota
	Unquoted
	DoubleQuoted
	SingleQuoted
	ExpandingHeredoc
	QuotedHeredoc
	Comment
	Arithmetic
	// DollarQuoted is bash's $'...'.
	DollarQuoted
	// Template is a JavaScript template literal or a Python f-string.
	Template
	// TripleQuoted is a long Python string that is not an f-string.
	TripleQuoted
)

// QuotingAt returns the innermost quoting around the byte at an offset, such as the start of a hole.
func QuotingAt(text string, shell Shell, holes []syntax.Span, offset int) Quoting {
	if offset < 0 || offset >= len(text) {
		return UnknownQuoting
	}
	masked := mask(text, holes, '_')
	switch shell {
	case Bash, Sh:
		return bashQuotingAt(masked, offset)
	case PowerShell, Python, JavaScript:
		return tokenQuotingAt(masked, shell, syntax.Span{End: len(text)}, offset, 0)
	}
	return UnknownQuoting
}

func tokenQuotingAt(masked string, shell Shell, code syntax.Span, offset, depth int) Quoting {
	for _, t := range tokenize(masked, shell, code) {
		if t.quoting == Unquoted || offset < t.Start || offset >= t.End {
			continue
		}
		for _, inner := range t.code {
			if inner.Start <= offset && offset < inner.End && depth < maxNesting {
				return tokenQuotingAt(masked, shell, inner, offset, depth+1)
			}
		}
		return t.quoting
	}
	return Unquoted
}

func bashQuotingAt(masked string, offset int) Quoting {
	file, err := sh.NewParser(sh.KeepComments(true)).Parse(strings.NewReader(masked), "")
	if err != nil {
		return UnknownQuoting
	}
	quoting := Unquoted
	covers := func(node sh.Node) bool {
		return int(node.Pos().Offset()) <= offset && offset < int(node.End().Offset())
	}
	// Outer nodes come first, so the last one to cover the offset is the innermost.
	sh.Walk(file, func(node sh.Node) bool {
		inner := UnknownQuoting
		switch n := node.(type) {
		case *sh.Redirect:
			if n.Hdoc != nil && covers(n.Hdoc) {
				if quoting = ExpandingHeredoc; quotedHeredoc(n) {
					quoting = QuotedHeredoc
				}
			}
			return true
		case *sh.SglQuoted:
			if inner = SingleQuoted; n.Dollar {
				inner = DollarQuoted
			}
		case *sh.DblQuoted:
			inner = DoubleQuoted
		case *sh.CmdSubst, *sh.ProcSubst:
			inner = Unquoted
		case *sh.ArithmExp, *sh.ArithmCmd, *sh.CStyleLoop, *sh.LetClause:
			inner = Arithmetic
		case *sh.Comment:
			inner = Comment
		case *sh.ParamExp:
			// Only a default value, as in ${a:-x}, keeps the quoting that is around it.
			if n.Short || n.Exp != nil && n.Exp.Op <= sh.AssignUnsetOrNull && n.Exp.Word != nil && covers(n.Exp.Word) {
				return true
			}
		default:
			return true
		}
		if covers(node) {
			quoting = inner
		}
		return true
	})
	return quoting
}
