package expr

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"workflowls/analysis/syntax"
	"workflowls/internal/ascii"
)

type tokenKind uint8

const (
	end tokenKind = iota
	symbol
	name
	literal
	illegal
)

type token struct {
	syntax.Span
	kind  tokenKind
	text  string
	value Value
}

// advance reads the next token. As in GitHub's lexer, a word runs to the next boundary whatever it holds.
func (p *Parser) advance() {
	previous := p.token
	p.last = previous.End
	at := previous.End
	for at < len(p.text) && !ascii.IsNameByte(p.text[at]) {
		r, size := utf8.DecodeRuneInString(p.text[at:])
		if !unicode.IsSpace(r) {
			break
		}
		at += size
	}
	if at == len(p.text) {
		p.take(end, at, at)
		return
	}
	rest := p.text[at:]
	accessible := previous.kind == name || previous.text == ")" || previous.text == "]" || previous.text == "*"
	switch c := rest[0]; {
	case c == '\'':
		p.lexString(at)
	case len(rest) > 1 && (rest[1] == '=' && strings.IndexByte("=!<>", c) >= 0 || rest[1] == c && (c == '&' || c == '|')):
		p.take(symbol, at, at+2)
	case c == '.' && accessible, strings.IndexByte("()[],*!<>", c) >= 0:
		p.take(symbol, at, at+1)
	case c == '.', c == '+', c == '-', '0' <= c && c <= '9':
		p.take(literal, at, p.wordEnd(at, true))
		if p.token.value = Number(parseNumber(p.token.text)); math.IsNaN(p.token.value.number) {
			p.reject()
		}
	default:
		p.take(name, at, p.wordEnd(at, false))
		if value, ok := keyword(p.token.text); ok && previous.text != "." {
			p.token.kind, p.token.value = literal, value
		} else if !IsName(p.token.text) {
			p.reject()
		}
	}
}

func (p *Parser) take(kind tokenKind, start, end int) {
	p.token = token{Span: syntax.Span{Start: start, End: end}, kind: kind, text: p.text[start:end]}
}

func (p *Parser) wordEnd(start int, dots bool) int {
	for i, r := range p.text[start:] {
		switch {
		case i == 0, ascii.IsNameByte(p.text[start+i]), dots && r == '.':
		case r == '.', unicode.IsSpace(r), strings.ContainsRune("()[],!<>=&|", r):
			return start + i
		}
	}
	return len(p.text)
}

func (p *Parser) lexString(start int) {
	for at := start + 1; at < len(p.text); at++ {
		if p.text[at] != '\'' {
			continue
		}
		if at++; at == len(p.text) || p.text[at] != '\'' {
			p.take(literal, start, at)
			p.token.value = String(strings.ReplaceAll(p.text[start+1:at-1], "''", "'"))
			return
		}
	}
	p.take(literal, start, len(p.text))
	p.token.value = String(p.text[start+1:])
	p.fail(Error{Span: p.token.Span, Message: "this string is never closed; add '"})
}

func keyword(word string) (Value, bool) {
	switch word {
	case "null":
		return Null, true
	case "true", "false":
		return Bool(word == "true"), true
	case "NaN":
		return Number(math.NaN()), true
	case "Infinity":
		return Number(math.Inf(1)), true
	}
	return Value{}, false
}

// IsName reports whether a property of this name can be written after a dot.
func IsName(word string) bool {
	return word != "" && word[0] > '9' && ascii.NameEnd(word, 0) == len(word)
}

// reject marks the token as illegal, and names the habit from other languages that it likely comes from.
func (p *Parser) reject() {
	p.token.kind = illegal
	e := Error{Span: p.token.Span}
	switch text := p.token.text; {
	case text[0] == '"':
		e.Message = "strings in expressions take single quotes, not double quotes"
		if length := strings.IndexByte(p.text[e.Start+1:], '"'); length >= 0 {
			p.take(illegal, e.Start, e.Start+length+2)
			e.Span, e.Replacement = p.token.Span, Quote(p.token.text[1:length+1])
		}
	case text[0] == '=' && p.last == e.Start && strings.HasSuffix(p.text[:e.Start], "="):
		e.Message = "expressions have no `===` or `!==`; write `==` or `!=`"
	case text[0] == '=', text[0] == '&', text[0] == '|':
		e.End, e.Replacement = e.Start+1, text[:1]+text[:1]
		e.Message = fmt.Sprintf("expressions have no `%c`; write `%s`", text[0], e.Replacement)
	case text == "+", text == "-", text == "/", text == "%":
		e.Message = "expressions have no arithmetic; compute in a script, or join text with format()"
	case text[0] == '?', text == ":":
		e.Message = "expressions have no `? :`; write case(test, a, b)"
	case strings.HasPrefix(text, "${{"):
		e.Message = "this is already an expression, so it needs no `${{ }}` inside"
	default:
		e.Message = fmt.Sprintf("unexpected %q in this expression; text goes in single quotes", text)
	}
	p.fail(e)
}

// Quote writes text as a string literal.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
