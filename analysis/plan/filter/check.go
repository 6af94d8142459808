package filter

import (
	"fmt"
	"strings"

	"workflowls/analysis/syntax"
)

// Kind is what a pattern is matched against.
type Kind uint8

// Ref is a short branch or tag name, Path a file's path from the repository's root, and Name any other text.
const (
	Ref Kind = iota
	Path
	Name
)

// Problem is a mistake in a pattern.
type Problem struct {
	// Span is a range of the pattern.
	Span    syntax.Span
	Message string
	// Invalid says that GitHub refuses the pattern; otherwise it is valid but cannot match as meant.
	Invalid bool
	// Better is the whole pattern with this mistake corrected, where that is certain.
	Better string
}

type checker struct {
	// pattern has no leading `!`; that is in negation.
	negation, pattern string
	elements          []element
	kind              Kind
	problems          []Problem
}

// Check returns a pattern's mistakes. Those that follow from another one are left out.
func Check(pattern string, kind Kind) []Problem {
	body := strings.TrimPrefix(pattern, "!")
	c := checker{negation: pattern[:len(pattern)-len(body)], pattern: body, elements: elements(body), kind: kind}
	for _, check := range []func(){c.whole, c.otherSyntax, c.grammar, c.segments, c.refCharacters} {
		if check(); len(c.problems) > 0 {
			break
		}
	}
	return c.problems
}

func (c *checker) report(start, end int, message string) *Problem {
	c.problems = append(c.problems, Problem{Span: syntax.Span{Start: start, End: end}.Shift(len(c.negation)), Message: message})
	return &c.problems[len(c.problems)-1]
}

// correct reports a mistake along with the pattern that was meant.
func (c *checker) correct(start, end int, message, better string) {
	if better == "" {
		c.report(start, end, message)
		return
	}
	better = c.negation + better
	c.report(start, end, fmt.Sprintf("%s; write `%s`", message, better)).Better = better
}

func (c *checker) whole() {
	p := c.pattern
	switch trimmed := strings.TrimSpace(p); {
	case trimmed == "":
		c.report(-len(c.negation), len(p), "an empty pattern matches nothing")
	case strings.Contains(p, "${{"):
		c.report(0, len(p), "expressions are not evaluated in filters, so this is matched as plain text")
	case trimmed != p && c.kind != Name:
		c.correct(0, len(p), "the space around this pattern is part of it", trimmed)
	}
}

// otherSyntax finds the habits of regular expressions, shell globs and Windows.
func (c *checker) otherSyntax() {
	if c.kind == Name {
		return
	}
	const notRegexp = "a filter is not a regular expression"
	p := c.pattern
	if start, end, ok := enclosed(p, '{', ",", '}'); ok {
		c.report(start, end, "braces are ordinary characters in a filter; write one pattern for each choice")
		return
	}
	if start, end, ok := enclosed(p, '(', "|", ')'); ok {
		c.report(start, end, notRegexp+"; write one pattern for each choice")
		return
	}
	if unanchored := strings.TrimSuffix(strings.TrimPrefix(p, "^"), "$"); unanchored != p {
		at := 0
		if p[0] != '^' {
			at = len(p) - 1
		}
		// Only a pattern that is anchored at both ends and otherwise plain keeps its meaning.
		if len(unanchored) != len(p)-2 || strings.ContainsAny(unanchored, `*+\(|`) {
			unanchored = ""
		}
		c.correct(at, at+1, notRegexp+": it always matches the whole name, and `"+p[at:at+1]+"` is an ordinary character", unanchored)
		return
	}
	for i, e := range c.elements {
		switch {
		case e.kind != literal:
		case e.char == 'd' && e.Len() == 2 && c.kind == Ref:
			c.correct(e.Start, e.End, notRegexp+", and has no `\\d`", strings.ReplaceAll(p, `\d`, "[0-9]"))
		case e.Len() == 2 && p[e.Start] == '\\' && c.kind == Path && rangeOf(e.char) != 0:
			c.correct(e.Start, e.Start+1, "a backslash escapes the next character, and folders are separated by `/`", strings.ReplaceAll(p, `\`, "/"))
		case e.char == '{' && i > 0 && c.elements[i-1].kind == class && e.End < len(p) && rangeOf(rune(p[e.End])) == '0':
			c.report(e.Start, e.End, notRegexp+", and has no counts in braces; repeat the class, or use `+`")
		case e.char == '|' && c.kind == Ref:
			c.report(e.Start, e.End, notRegexp+"; write one pattern for each choice")
		}
		if len(c.problems) > 0 {
			return
		}
	}
}

// enclosed finds a pair of brackets with a separator between them.
func enclosed(pattern string, opening byte, separator string, closing byte) (start, end int, ok bool) {
	start = -1
	for i := range len(pattern) {
		switch {
		case pattern[i] == opening && (i == 0 || pattern[i-1] != '\\'):
			start = i
		case pattern[i] == closing && start >= 0:
			if strings.Contains(pattern[start:i], separator) {
				return start, i + 1, true
			}
			start = -1
		}
	}
	return 0, 0, false
}

func (c *checker) grammar() {
	for i, e := range c.elements {
		switch e.kind {
		case unclosed:
			c.report(e.Start, e.Start+1, "this `[` is never closed; write `\\[` for the character itself").Invalid = true
		case class:
			c.class(e)
		case repeat:
			if i == 0 || c.elements[i-1].kind != literal && c.elements[i-1].kind != class {
				message := fmt.Sprintf("`%c` applies to the character or class before it, and there is none; write `\\%[1]c` for the character itself", e.char)
				c.report(e.Start, e.End, message).Invalid = i == 0 || c.elements[i-1].kind == repeat
			}
		}
		if len(c.problems) > 0 {
			return
		}
	}
}

func (c *checker) class(e element) {
	inside := c.pattern[e.Start+1 : e.End-1]
	switch {
	case inside == "":
		c.report(e.Start, e.End, "an empty class matches nothing; write `\\[\\]` for the brackets themselves").Invalid = true
	case inside[0] == '!' || inside[0] == '^':
		c.report(e.Start, e.End, "a class cannot be negated in a filter; exclude names with a later pattern that starts with `!`")
	}
	for i := 1; i+1 < len(inside) && len(c.problems) == 0; i++ {
		low, high, start := rune(inside[i-1]), rune(inside[i+1]), e.Start+i
		switch {
		case inside[i] != '-' || rangeOf(low) == 0 || rangeOf(high) == 0:
			continue
		case low > high:
			c.report(start, start+3, fmt.Sprintf("the range `%c-%c` runs backwards", low, high)).Invalid = true
		case rangeOf(low) != rangeOf(high):
			c.report(start, start+3, "a range must stay within `a-z`, `A-Z` or `0-9`")
		}
		i += 2
	}
}

// rangeOf returns the first character of the range that a character lies in, or zero.
func rangeOf(char rune) rune {
	for _, r := range [...][2]rune{{'a', 'z'}, {'A', 'Z'}, {'0', '9'}} {
		if r[0] <= char && char <= r[1] {
			return r[0]
		}
	}
	return 0
}

// segments finds beginnings, endings and folders that no name has.
func (c *checker) segments() {
	p, subject := c.pattern, "a path in a filter"
	switch c.kind {
	case Name:
		return
	case Ref:
		subject = "a branch or tag name"
		for _, prefix := range [...]string{"refs/heads/", "refs/tags/"} {
			if short, ok := strings.CutPrefix(p, prefix); ok {
				c.correct(0, len(prefix), "filters match the short name, without `"+prefix+"`", short)
				return
			}
		}
	}
	padded := "/" + p + "/"
	parent, current, double := strings.Index(padded, "/../"), strings.Index(padded, "/./"), strings.Index(p, "//")
	switch {
	case parent >= 0:
		c.report(parent, parent+2, subject+" never has `..` in it, so this matches nothing")
	case current >= 0:
		c.correct(current, min(current+2, len(p)), subject+" never has `.` as a folder, so this matches nothing", c.cleaned())
	case p[0] == '/':
		c.correct(0, 1, subject+" never starts with `/`, so this matches nothing", c.cleaned())
	case double >= 0:
		c.correct(double, double+2, subject+" never has `//` in it, so this matches nothing", c.cleaned())
	case strings.HasSuffix(p, "/") && p != "**/":
		c.correct(len(p)-1, len(p), subject+" never ends with `/`, so this matches nothing", c.cleaned())
	}
}

// cleaned drops empty and `.` segments, and makes a folder stand for all that is in it.
func (c *checker) cleaned() string {
	var kept []string
	folder := false
	for segment := range strings.SplitSeq(c.pattern, "/") {
		if folder = segment == "" || segment == "."; !folder {
			kept = append(kept, segment)
		}
	}
	if folder && (len(kept) == 0 || kept[len(kept)-1] != "**") {
		kept = append(kept, "**")
	}
	return strings.Join(kept, "/")
}

// refCharacters applies the rules of git check-ref-format.
func (c *checker) refCharacters() {
	for i, e := range c.elements {
		optional := strings.HasPrefix(c.pattern[e.End:], "?")
		if c.kind != Ref || e.kind != literal || optional {
			continue
		}
		switch {
		case e.char == ' ':
			c.report(e.Start, e.End, "a branch or tag name cannot hold a space; for several patterns, write a list")
		case e.char < ' ' || strings.ContainsRune("~^:?*[\\\x7f", e.char):
			c.report(e.Start, e.End, fmt.Sprintf("a branch or tag name cannot hold %q, so this matches nothing", e.char))
		case e.char != '.':
		case i == 0 || c.pattern[e.Start-1] == '/':
			c.report(e.Start, e.End, "no part of a branch or tag name starts with a dot; in a filter, `*` alone stands for any characters")
		case e.End == len(c.pattern):
			c.report(e.Start, e.End, "a branch or tag name cannot end with a dot, so this matches nothing")
		case c.pattern[e.End] == '.' && !strings.HasPrefix(c.pattern[e.End+1:], "?"):
			c.report(e.Start, e.End+1, "a branch or tag name cannot hold `..`, so this matches nothing")
		}
		if len(c.problems) > 0 {
			return
		}
	}
}
