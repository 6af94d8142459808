package script

import (
	"strings"

	"workflowls/analysis/syntax"
)

// token is a word, a mark, a string or a comment of PowerShell, Python or JavaScript. We look for a few
// common spellings in these languages and never judge their syntax, so tokens are all the parsing we need.
type token struct {
	syntax.Span
	quoting Quoting
	// text is the source of an unquoted token, and empty for the others.
	text string
	// body is the inside of a string, and code the expressions that are interpolated in it.
	body syntax.Span
	code []syntax.Span
}

// maxNesting bounds how deep strings in code in strings are followed.
const maxNesting = 8

func (t token) isString() bool { return t.quoting != Unquoted && t.quoting != Comment }

type lexer struct {
	source string
	shell  Shell
	depth  int
}

func tokenize(source string, shell Shell, code syntax.Span) []token {
	l := lexer{source: source[:code.End], shell: shell}
	tokens := make([]token, 0, 4+code.Len()/8)
	var previous token
	for at := code.Start; at < code.End; {
		rest := l.source[at:]
		switch {
		case rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\r':
			at++
		case rest[0] == l.escape() && strings.HasPrefix(strings.TrimPrefix(rest[1:], "\r"), "\n"):
			at = lineEnd(l.source, at) + 1
		default:
			previous = l.token(at, previous)
			tokens, at = append(tokens, previous), previous.End
		}
	}
	return tokens
}

func (l *lexer) escape() byte {
	if l.shell == PowerShell {
		return '`'
	}
	return '\\'
}

func (l *lexer) token(at int, previous token) token {
	rest := l.source[at:]
	comment := func(end int) token { return token{Span: between(at, min(end, len(l.source))), quoting: Comment} }
	js, ps := l.shell == JavaScript, l.shell == PowerShell
	switch {
	case !js && rest[0] == '#', js && strings.HasPrefix(rest, "//"):
		return comment(lineEnd(l.source, at))
	case js && strings.HasPrefix(rest, "/*"):
		return comment(indexFrom(l.source, at+2, "*/") + 2)
	case ps && strings.HasPrefix(rest, "<#"):
		return comment(indexFrom(l.source, at+2, "#>") + 2)
	case ps && strings.HasPrefix(rest, `@"`):
		return l.quoted(at, 2, "\n\"@", ExpandingHeredoc)
	case ps && strings.HasPrefix(rest, `@'`):
		return l.quoted(at, 2, "\n'@", QuotedHeredoc)
	case js && rest[0] == '`':
		return l.quoted(at, 1, "`", Template)
	case js && rest[0] == '/' && (previous.text == "return" || len(previous.text) == 1 && strings.ContainsAny(previous.text, "(,=:[!&|?{;\n")):
		// A regular expression is no string, but the quotes in it must not open one.
		return l.quoted(at, 1, "/", UnknownQuoting)
	}
	prefix := 0
	if l.shell == Python {
		prefix = len(rest[:min(2, len(rest))]) - len(strings.TrimLeft(rest[:min(2, len(rest))], "fFrRbB"))
	}
	if prefix < len(rest) && (rest[prefix] == '"' || rest[prefix] == '\'') {
		quote, quoting := rest[prefix:prefix+1], DoubleQuoted
		if quote == "'" {
			quoting = SingleQuoted
		}
		if triple := strings.Repeat(quote, 3); l.shell == Python && strings.HasPrefix(rest[prefix:], triple) {
			quote, quoting = triple, TripleQuoted
		}
		if strings.ContainsAny(rest[:prefix], "fF") {
			quoting = Template
		}
		return l.quoted(at, prefix+len(quote), quote, quoting)
	}
	end := nameEnd(l.source, at)
	if ps {
		end = l.powerShellWordEnd(at)
	}
	end = max(end, at+1)
	return token{Span: between(at, end), quoting: Unquoted, text: l.source[at:end]}
}

func (l *lexer) powerShellWordEnd(at int) int {
	if strings.HasPrefix(l.source[at:], ">>") {
		return at + 2
	}
	for start := at; at < len(l.source); at++ {
		switch b := l.source[at]; {
		case b == '$' && strings.HasPrefix(l.source[at:], "${"):
			at = indexFrom(l.source, at, "}")
		case b == '`' && at+1 < len(l.source) && l.source[at+1] > ' ':
			at++
		case b == '=' && (at == start || l.source[start] == '$'), strings.IndexByte(" \t\r\n\"'(){};|&,<>", b) >= 0:
			return at
		}
	}
	return len(l.source)
}

// quoted reads a string whose opening is so many bytes long.
func (l *lexer) quoted(start, opening int, closing string, quoting Quoting) token {
	t := token{quoting: quoting}
	interpolation := l.interpolation(quoting)
	verbatim := l.shell == PowerShell && interpolation == ""
	oneLine := l.shell != PowerShell && len(closing) == 1 && closing != "`"
	at := start + opening
	for at < len(l.source) {
		rest := l.source[at:]
		switch {
		case rest[0] == l.escape() && !verbatim,
			l.shell == PowerShell && len(closing) == 1 && len(rest) > 1 && rest[0] == closing[0] && rest[1] == closing[0],
			interpolation == "{" && strings.HasPrefix(rest, "{{"):
			at += 2
		case strings.HasPrefix(rest, closing):
			t.Span, t.body = between(start, at+len(closing)), between(start+opening, at)
			return t
		case oneLine && rest[0] == '\n':
			t.Span, t.body = between(start, at), between(start+opening, at)
			return t
		case interpolation != "" && strings.HasPrefix(rest, interpolation) && l.depth < maxNesting:
			code := between(at+len(interpolation), l.codeEnd(at+len(interpolation)))
			t.code, at = append(t.code, code), code.End+1
		default:
			at++
		}
	}
	t.Span, t.body = between(start, len(l.source)), between(start+opening, len(l.source))
	return t
}

// interpolation returns the mark that starts code inside a string of this kind.
func (l *lexer) interpolation(quoting Quoting) string {
	switch {
	case l.shell == PowerShell && (quoting == DoubleQuoted || quoting == ExpandingHeredoc):
		return "$("
	case l.shell == JavaScript && quoting == Template:
		return "${"
	case quoting == Template:
		return "{"
	}
	return ""
}

// codeEnd returns the offset of the bracket that closes an interpolation.
func (l *lexer) codeEnd(at int) int {
	l.depth++
	defer func() { l.depth-- }()
	var t token
	for open := 0; at < len(l.source); at = t.End {
		if t = l.token(at, t); t.quoting == Comment && l.shell == Python {
			// In an f-string, # is a format flag.
			t.End = at + 1
		}
		if open += nesting(t); open < 0 {
			break
		}
	}
	return at
}

func nesting(t token) int {
	switch t.text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// addString adds the value of a string token.
func (r *reader) addString(t text, s token, shell Shell) text {
	l := lexer{shell: shell}
	opening, code := len(l.interpolation(s.quoting)), s.code
	expands := shell != PowerShell || opening > 0
	for at := s.body.Start; at < s.body.End; {
		b, end := r.masked[at], at+1
		hole, inHole := r.holeIn(between(at, end))
		switch {
		case inHole:
			b, end = unknown, hole.End
		case len(code) > 0 && at >= code[0].Start-opening:
			b, end, code = unknown, min(code[0].End+1, s.body.End), code[1:]
		case b == l.escape() && expands && end < s.body.End:
			b, end = escaped(r.masked[end]), end+1
		case b == '$' && shell == PowerShell && expands:
			if _, _, after := powerShellVariable(r.masked[:s.body.End], at); after > end {
				b, end = unknown, after
			}
		}
		t, at = t.add(b, at, end), max(end, at+1)
	}
	return t
}
