package script

import (
	"slices"
	"strings"

	sh "mvdan.cc/sh/v3/syntax"

	"workflowls/analysis/syntax"
)

// output works out what a simple command prints.
func (b *bashReader) output(s *sh.Stmt, c *sh.CallExpr, args []Word, out sink) {
	span := between(args[0].Span.Start, args[len(args)-1].Span.End)
	switch program := args[0].Text; program {
	case "echo", "printf":
		// Most of them only talk to the log.
		if out.files == 0 && (!out.log || !strings.Contains(span.In(b.masked), "::")) {
			return
		}
		if program == "echo" {
			b.scratch = b.echo(c.Args[1:])
		} else {
			b.scratch = b.printf(c.Args[1:])
		}
		b.print(out, b.scratch, span)
	case "cat", "tee":
		input := inputOf(s)
		if program == "tee" {
			out = b.tee(c, out)
		} else if len(args) > 1 && args[1].Text != "-" {
			input = nil
			for _, arg := range args[1:] {
				// Showing a file adds nothing to it.
				b.target(arg.Span)
			}
		}
		if input != nil && (out.files != 0 || out.log) {
			out.indirect = true
			b.scratch = b.addInput(b.scratch[:0], input)
			b.print(out, b.scratch, span)
		} else if c != b.passedOn {
			b.printUnknown(out, span)
		}
	case "exec":
		if len(args) == 1 && out.indirect {
			b.exec = &sink{files: out.files, log: out.log || out.files == 0, indirect: true}
			return
		}
		b.printUnknown(out, span)
	default:
		if !silent(program) {
			b.inlineProgram(s, c, args)
			b.printUnknown(out, span)
		}
	}
}

// inlineProgram reads Python or JavaScript that is given as an argument or a here-document.
func (b *bashReader) inlineProgram(s *sh.Stmt, c *sh.CallExpr, args []Word) {
	input := inputOf(s)
	flag := slices.IndexFunc(args, func(arg Word) bool { return arg.Text == "-c" || arg.Text == "-e" })
	var code syntax.Span
	switch {
	case flag > 0 && flag+1 < len(args) && len(c.Args[flag+1].Parts) == 1 && args[flag+1].Span.Len() > 2:
		code = between(args[flag+1].Span.Start+1, args[flag+1].Span.End-1)
	case input != nil && input.Hdoc != nil:
		code = b.span(input.Hdoc)
	default:
		return
	}
	if language := interpreter(args[0].Text); (language == Python || language == JavaScript) && b.replayed < rereadLimit {
		b.replayed += code.Len()
		understood := len(b.understood)
		b.readProgram(language, code, sink{log: true, indirect: true})
		// The shell may have changed the code first, so what was found may not be all.
		b.understood = b.understood[:understood]
	}
}

// inputOf returns a statement's here-document or here-string.
func inputOf(s *sh.Stmt) *sh.Redirect {
	for _, redirect := range s.Redirs {
		if redirect.Op == sh.Hdoc || redirect.Op == sh.DashHdoc || redirect.Op == sh.WordHdoc {
			return redirect
		}
	}
	return nil
}

func quotedHeredoc(redirect *sh.Redirect) bool {
	delimiter := redirect.Word.Lit()
	return delimiter == "" || strings.Contains(delimiter, `\`)
}

// heredocBody leaves out the closing line.
func (b *bashReader) heredocBody(redirect *sh.Redirect) syntax.Span {
	body := b.span(redirect.Hdoc)
	if redirect.ClosePos.IsValid() {
		body.End = max(body.Start, min(body.End, b.offset(redirect.ClosePos)))
	}
	return body
}

func (b *bashReader) addInput(t text, input *sh.Redirect) text {
	switch {
	case input.Op == sh.WordHdoc:
		return b.addParts(t, input.Word.Parts, Unquoted).addSeparator('\n')
	case input.Hdoc == nil:
		return t
	case quotedHeredoc(input):
		t = b.addSource(t, b.span(input.Hdoc))
	default:
		t = b.addParts(t, input.Hdoc.Parts, ExpandingHeredoc)
	}
	end, lineStart := int32(b.heredocBody(input).End), true
	return slices.DeleteFunc(t, func(c char) bool {
		indent := input.Op == sh.DashHdoc && lineStart && c.b == '\t'
		lineStart = indent || c.b == '\n'
		return indent || c.start >= end
	})
}

func (b *bashReader) echo(args []*sh.Word) text {
	t, escapes, newline := b.scratch[:0], false, true
	for ; len(args) > 0; args = args[1:] {
		flags := args[0].Lit()
		if len(flags) < 2 || flags[0] != '-' || strings.Trim(flags[1:], "neE") != "" {
			break
		}
		escapes = escapes || strings.Contains(flags, "e")
		newline = newline && !strings.Contains(flags, "n")
	}
	for i, arg := range args {
		if i > 0 {
			t = t.addSeparator(' ')
		}
		t = b.addParts(t, arg.Parts, Unquoted)
	}
	if escapes {
		t = t.unescaped()
	}
	if newline {
		t = t.addSeparator('\n')
	}
	return t
}

func (b *bashReader) printf(args []*sh.Word) text {
	t := b.scratch[:0]
	if len(args) > 0 && args[0].Lit() == "--" {
		args = args[1:]
	}
	if len(args) == 0 || args[0].Lit() == "-v" {
		return t
	}
	format := b.addParts(nil, args[0].Parts, Unquoted).unescaped()
	// The format is used again for as long as arguments remain.
	for args = args[1:]; len(t) < rereadLimit; {
		remaining := len(args)
		for i := 0; i < len(format); i++ {
			if format[i].b != '%' {
				t = append(t, format[i])
				continue
			}
			for i++; i < len(format) && strings.IndexByte("-+ #.0123456789", format[i].b) >= 0; {
				i++
			}
			if i < len(format) && format[i].b == '%' {
				t = append(t, format[i])
			} else if len(args) > 0 {
				t, args = b.addParts(t, args[0].Parts, Unquoted), args[1:]
			}
		}
		if len(args) == 0 || len(args) == remaining {
			return t
		}
	}
	return t.addSeparator('\n').addUnknown(format.span())
}

// addParts adds the value of a word.
func (b *bashReader) addParts(t text, parts []sh.WordPart, quoting Quoting) text {
	for _, part := range parts {
		from := len(t)
		switch part := part.(type) {
		case *sh.Lit:
			t = b.addSource(t, b.span(part))
			t = t[:from+len(withoutBackslashes(t[from:], quoting))]
		case *sh.SglQuoted:
			end := b.offset(part.Right)
			if part.Dollar {
				t = b.addSource(t, between(b.offset(part.Left)+2, end))
				t = t[:from+len(t[from:].unescaped())]
			} else {
				t = b.addSource(t, between(b.offset(part.Left)+1, end))
			}
		case *sh.DblQuoted:
			t = b.addParts(t, part.Parts, DoubleQuoted)
		default:
			if word := b.bound(part); word != nil {
				known := b.bindings
				b.bindings = bindings{}
				t, b.bindings = b.addParts(t, word.Parts, Unquoted), known
			} else {
				t = t.addUnknown(b.span(part))
			}
		}
	}
	return t
}

// withoutBackslashes removes, in place, the backslashes that the shell takes as quoting.
func withoutBackslashes(t text, quoting Quoting) text {
	out := t[:0]
	for i := 0; i < len(t); i++ {
		c := t[i]
		if c.b == '\\' && i+1 < len(t) {
			next := t[i+1]
			if quoting == Unquoted || strings.IndexByte("$`\\\n", next.b) >= 0 || next.b == '"' && quoting == DoubleQuoted {
				i++
				c.b, c.end = next.b, next.end
			}
			if next.b == '\n' {
				continue
			}
		}
		out = append(out, c)
	}
	return out
}

func (b *bashReader) argument(word *sh.Word) Word {
	span := b.span(word)
	w := Word{Text: span.In(b.source), Span: span}
	if !isLiteral(word.Parts) || b.hasHole(span) {
		return w
	}
	w.Literal = true
	if lit, ok := word.Parts[0].(*sh.Lit); ok && len(word.Parts) == 1 && strings.IndexByte(lit.Value, '\\') < 0 {
		w.Text = lit.Value
	} else if n := len(w.Text); n >= 2 && (w.Text[0] == '"' || w.Text[0] == '\'') && strings.IndexByte(w.Text[1:], w.Text[0]) == n-2 && strings.IndexByte(w.Text, '\\') < 0 {
		w.Text = w.Text[1 : n-1]
	} else {
		b.scratch = b.addParts(b.scratch[:0], word.Parts, Unquoted)
		w.Text = b.scratch.String()
	}
	return w
}

func isLiteral(parts []sh.WordPart) bool {
	for _, part := range parts {
		switch part := part.(type) {
		case *sh.Lit, *sh.SglQuoted:
		case *sh.DblQuoted:
			if !isLiteral(part.Parts) {
				return false
			}
		default:
			return false
		}
	}
	return true
}
