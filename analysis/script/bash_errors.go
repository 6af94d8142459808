package script

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	sh "mvdan.cc/sh/v3/syntax"

	"workflowls/analysis/syntax"
)

// syntaxError returns the parser's error if bash is sure to fail too. The statement that failed starts after from.
func (b *bashReader) syntaxError(err error, from int) *SyntaxError {
	var failure sh.ParseError
	if !errors.As(err, &failure) || slices.ContainsFunc(b.parsed, exits) {
		return nil
	}
	at := b.offset(failure.Pos)
	construct := at
	if failure.Text == "not a valid parameter expansion operator: `\"`" {
		// `"${name"` fails however bash reads on, so only what is around the `${` can excuse it.
		failure.Text, construct = "`${` has no closing `}`", max(0, strings.LastIndex(b.masked[:at], "${")-1)
	} else if !structural(failure.Text) {
		return nil
	}
	if readLater(b.masked, min(from, construct), construct) || b.holesMayMend(at, failure.Incomplete) {
		return nil
	}
	end := nameEnd(b.masked, at)
	if end == at {
		_, size := utf8.DecodeRuneInString(b.source[at:])
		end += size
	}
	if hole, ok := b.holeIn(between(at, end)); ok && hole.Start > at {
		end = hole.Start
	}
	return &SyntaxError{between(at, end), strings.Replace(failure.Text, "reached EOF", "the script ends", 1)}
}

// structural picks the errors of grammar. The parser also refuses things that bash accepts, or
// objects to only if it comes to run them: odd names, expansions and arithmetic, and deep nesting.
func structural(message string) bool {
	for _, phrase := range [...]string{"`!`", "`let`", "`coproc`", "`time`", "`[`", "`=`", "names or assignments", "`@test"} {
		if strings.Contains(message, phrase) {
			return false
		}
	}
	for _, phrase := range [...]string{
		"without closing quote", "without matching", "must end with", "must be followed by", "can only be used",
		"can only immediately follow", "can only contain words and redirects", "statements must be separated",
		"not a valid test operator", "case patterns must", "word list can only", "after complex expr",
		"is not a valid start for a statement",
	} {
		if strings.Contains(message, phrase) {
			return true
		}
	}
	return false
}

// exits reports a statement after which bash reads no further.
func exits(s *sh.Stmt) bool {
	call, ok := s.Cmd.(*sh.CallExpr)
	return ok && len(call.Args) > 0 && (call.Args[0].Lit() == "exit" || call.Args[0].Lit() == "alias")
}

// readLater reports whether the offset may lie in a construct whose inside bash does not parse with
// the script, or parses in another way: `((` may also open two subshells.
func readLater(script string, from, at int) bool {
	if strings.HasPrefix(script[at:], "$((") {
		at++
	}
	before, after := script[from:at], script[at:]
	for _, pair := range [...][2]string{{"((", "))"}, {"${", "}"}, {"$[", "]"}, {"!(", ")"}} {
		// The error may be reported at the opening itself.
		open := strings.LastIndex(script[from:min(at+len(pair[0]), len(script))], pair[0])
		if open >= 0 && !strings.Contains(before[min(open, len(before)):], pair[1]) && strings.Contains(after, pair[1][:1]) {
			return true
		}
	}
	backquotes := strings.Count(before, "`") - strings.Count(before, "\\`")
	return backquotes%2 == 1 && strings.Contains(after, "`") || inHeredoc(script, from, at)
}

// inHeredoc reports whether the offset follows a `<<WORD` whose closing line has not come yet.
func inHeredoc(script string, from, at int) bool {
	delimiter := ""
	for line := range strings.Lines(script[from:at]) {
		if !strings.HasSuffix(line, "\n") {
			break
		}
		if delimiter != "" {
			if strings.TrimSpace(line) == delimiter {
				delimiter = ""
			}
		} else if _, rest, ok := strings.Cut(line, "<<"); ok {
			rest = strings.TrimLeft(rest, `-\'" `)
			delimiter = rest[:nameEnd(rest, 0)]
		}
	}
	return delimiter != ""
}

// holesMayMend reports whether some likely value of a hole would remove the error at an offset.
func (b *bashReader) holesMayMend(at int, incomplete bool) bool {
	if len(b.holes) == 0 {
		return false
	}
	line := between(strings.LastIndexByte(b.masked[:at], '\n')+1, lineEnd(b.masked, at))
	for _, hole := range b.holes {
		if hole.Start > line.End && !incomplete {
			break
		}
		if holdsSyntax(hole.In(b.source)) || aloneOnLine(b.masked, hole) {
			return true
		}
		// Beside the error, a bare hole may be an operator, a keyword or a pattern.
		if !incomplete && hole.Overlaps(line) && !strings.HasSuffix(b.masked[:hole.Start], `"`) {
			return true
		}
	}
	return b.parse(mask(b.source, b.holes, ' ')) == nil
}

// holdsSyntax reports whether an expression has a string with more in it than words.
func holdsSyntax(expression string) bool {
	for i, part := range strings.Split(expression, "'") {
		if i%2 == 1 && strings.ContainsAny(part, "\"`();|&<#\\\n") {
			return true
		}
	}
	return strings.Contains(expression, "'''")
}

func aloneOnLine(script string, hole syntax.Span) bool {
	before, after := strings.TrimRight(script[:hole.Start], " \t"), strings.TrimLeft(script[hole.End:], " \t\r")
	return (before == "" || before[len(before)-1] == '\n') && (after == "" || after[0] == '\n')
}
