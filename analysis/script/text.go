package script

import (
	"slices"
	"strings"

	"workflowls/analysis/syntax"
)

// text is what a script prints, as far as that can be known, with the source of each byte.
type text []char

type char struct {
	start, end int32
	b          byte
}

// unknown stands for any run of characters: a variable, a hole, a program's output.
const unknown = 0

func (t text) add(b byte, start, end int) text { return append(t, char{int32(start), int32(end), b}) }

func (t text) addUnknown(span syntax.Span) text { return t.add(unknown, span.Start, span.End) }

// addSeparator adds a space or a line break that has no source of its own.
func (t text) addSeparator(b byte) text { return t.add(b, 0, 0) }

// span covers the source of all the characters. They may be out of order, as after printf.
func (t text) span() syntax.Span {
	var span syntax.Span
	for _, c := range t {
		span = union(span, between(int(c.start), int(c.end)))
	}
	return span
}

// union covers both spans, of which a zero one is no place at all.
func union(a, b syntax.Span) syntax.Span {
	if a.End == 0 || b.End == 0 {
		return between(a.Start+b.Start, a.End+b.End)
	}
	return between(min(a.Start, b.Start), max(a.End, b.End))
}

// spanAfter covers what follows index i; where that is nothing, it is the empty span after character i.
func (t text) spanAfter(i int) syntax.Span {
	if span := t[i+1:].span(); span.End != 0 {
		return span
	}
	return between(int(t[i].end), int(t[i].end))
}

func (t text) indexByte(b byte) int {
	return slices.IndexFunc(t, func(c char) bool { return c.b == b })
}

func (t text) known() bool { return t.indexByte(unknown) < 0 }

func (t text) hasPrefix(s string) bool {
	if len(t) < len(s) {
		return false
	}
	for i := range len(s) {
		if t[i].b != s[i] {
			return false
		}
	}
	return true
}

func (t text) index(s string) int {
	for i := range t {
		if t[i].b == s[0] && t[i:].hasPrefix(s) {
			return i
		}
	}
	return -1
}

func (t text) String() string {
	var s strings.Builder
	s.Grow(len(t))
	for _, c := range t {
		s.WriteByte(c.b)
	}
	return s.String()
}

// unescaped interprets backslashes in place, as `echo -e` and printf do.
func (t text) unescaped() text {
	out := t[:0]
	for i := 0; i < len(t); i++ {
		c := t[i]
		if c.b == '\\' && i+1 < len(t) && t[i+1].b != unknown {
			i++
			c.b, c.end = escaped(t[i].b), t[i].end
		}
		out = append(out, c)
	}
	return out
}

// escaped returns the meaning of a character after a backslash, or PowerShell's backtick.
func escaped(b byte) byte {
	switch b {
	case 'n':
		return '\n'
	case 'r':
		return '\r'
	case 't':
		return '\t'
	}
	return b
}

// addSource adds the source at span as it stands, with its holes as unknown parts.
func (r *reader) addSource(t text, span syntax.Span) text {
	for span.Len() > 0 {
		hole, found := r.holeIn(span)
		if !found {
			hole = between(span.End, span.End)
		}
		for i := span.Start; i < hole.Start; i++ {
			t = t.add(r.source[i], i, i+1)
		}
		if found {
			t = t.addUnknown(hole)
		}
		span.Start = hole.End
	}
	return t
}
