package syntax

import (
	"strings"

	"workflowls/internal/ascii"
)

// yaml.v3 tells us a file's structure, and its time goes by the bytes and nodes that it sees. So it is shown the file
// without what adds no structure: comments, simple values, and simple entries that stand right below their like.
// Columns stay as they are. What looks simple may be part of a longer text, so each omission counts only once the
// library has found an empty value in its place; failing that, the library gets the whole file.

// omission is a simple entry, of which the library sees the key or the dash, or nothing.
type omission struct {
	key     Span // empty for a list item
	gap     int  // just after the colon or dash
	value   Span // a plain or quoted scalar on one line, or a block scalar
	follows bool // it is the next entry after the previous omission, and left out whole
}

func (o omission) isItem() bool { return o.key.Len() == 0 }

// maxSimpleKey is below the length at which the library stops looking for a key's colon.
const maxSimpleKey = 1000

// abridge fills the scratch's abridged text, with where each of its lines starts in source, and the omissions.
func (s *scratch) abridge(source string) {
	s.abridged, s.starts, s.omissions = s.abridged[:0], s.starts[:0], s.omissions[:0]
	keep := func(line Span) {
		s.abridged, s.starts = append(append(s.abridged, line.In(source)...), '\n'), append(s.starts, line.Start)
	}
	above := -1 // the column of the last omission, until a line is kept whole
	for at := 0; at < len(source); {
		first := skipSpaces(source, at)
		line := Span{at, lineEnd(source, first)}
		if at = afterBreak(source, line.End); first == line.End || source[first] == '#' {
			continue
		}
		o, column, ok := simpleEntry(source, line, first)
		if !ok {
			keep(line)
			above = -1
			continue
		}
		startsLine := o.isItem() || o.key.Start == first
		if o.follows = startsLine && column == above && o.isItem() == s.omissions[len(s.omissions)-1].isItem(); !o.follows {
			keep(Span{line.Start, o.gap})
		}
		s.omissions, above, at = append(s.omissions, o), column, max(at, afterBreak(source, o.value.End))
	}
}

// simpleEntry reads a line as `name: value`, `- name: value` or `- value`. The column is that of the name, else the dash.
func simpleEntry(source string, line Span, first int) (o omission, column int, ok bool) {
	text, at := source[:line.End], first
	if strings.HasPrefix(text[at:], "- ") {
		o.gap, at = at+1, skipSpaces(text, at+1)
	}
	if end := ascii.NameEnd(text, at); end > at && end-at < maxSimpleKey && strings.HasPrefix(text[end:], ": ") {
		first, o.key, o.gap, at = at, Span{at, end}, end+1, skipSpaces(text, end+1)
	}
	if o.gap == 0 || at == len(text) || strings.IndexByte(text[at:], '\t') >= 0 {
		return o, 0, false
	}
	column, o.value = first-line.Start, Span{at, at + simpleLength(text[at:])}
	if after := skipSpaces(text, o.value.End); o.value.Len() == 0 || after < len(text) && (text[after] != '#' || after == o.value.End) {
		return o, 0, false
	}
	below, indent := nextText(source, line.End)
	if text[at] != '|' && text[at] != '>' {
		return o, column, indent <= column || source[below] == '#'
	}
	// Blank lines at the start of a block have a say in its indentation.
	if indent <= column || strings.Contains(source[line.End:below-indent], " ") {
		return o, 0, false
	}
	for body := indent; indent >= body; below, indent = nextText(source, o.value.End) {
		o.value.End = lineEnd(source, below)
	}
	return o, column, true
}

// simpleLength measures the quoted text without escapes, the block header or the plain text that starts a value; else 0.
func simpleLength(value string) int {
	switch c := value[0]; c {
	case '\'', '"':
		if end := strings.IndexByte(value[1:], c) + 2; end > 1 && (c == '\'' || !strings.Contains(value[:end], `\`)) {
			return end
		}
		return 0
	case '|', '>':
		if len(value) > 1 && (value[1] == '-' || value[1] == '+') {
			return 2
		}
		return 1
	case '?', ':', ',', '[', ']', '{', '}', '#', '&', '*', '!', '%', '@', '`':
		return 0
	}
	value, _, _ = strings.Cut(value, " #")
	if value = strings.TrimRight(value, " "); value[0] == '-' && endsToken(value, 1) || value[len(value)-1] == ':' || strings.Contains(value, ": ") {
		return 0
	}
	return len(value)
}

// nextText returns the first text after the line break at at, and its indentation; that is -1 at the end.
func nextText(source string, at int) (first, indent int) {
	for at < len(source) {
		line := afterBreak(source, at)
		if at = skipSpaces(source, line); at < len(source) && !isBreak(source[at]) {
			return at, at - line
		}
	}
	return at, -1
}

// standsAt reports whether n is the empty value that the omission has left, in a range that starts at base.
func (o omission) standsAt(n *Node, base int) bool {
	return n.Span == Span{o.gap, o.gap}.Shift(base) && n.marks == nil && (n.Key == nil && o.isItem() || n.Key != nil && n.Key.Span == o.key.Shift(base))
}

// restore puts the next omission into an item of a block collection, if that is its place, and adds those that follow it.
func (c *converter) restore(n *Node, indent int) {
	if len(c.omitted) == 0 || !c.omitted[0].standsAt(n, c.span.Start) {
		return
	}
	text := c.text[:c.span.End]
	for o := c.omitted[0]; ; o = c.omitted[0] {
		switch n.Span = o.value.Shift(c.span.Start); c.source[o.value.Start] {
		case '\'', '"':
			c.decodeQuoted(n, text)
		case '|', '>':
			c.decodeBlock(n, text, indent)
		default:
			n.setPlain(n.Span, text)
		}
		if c.omitted = c.omitted[1:]; len(c.omitted) == 0 || !c.omitted[0].follows {
			return
		}
		n = c.newNode()
		if next := c.omitted[0]; !next.isItem() {
			n.Key = c.newNode()
			n.Key.setPlain(next.key.Shift(c.span.Start), text)
		}
		c.open = append(c.open, n)
	}
}

// mayHoldOmitted reports whether a scalar that the library has read may have lost lines that looked like comments.
func mayHoldOmitted(n *Node, text string) bool {
	for at := n.Start; n.pieces != nil && at < n.End; at = afterBreak(text, lineEnd(text[:n.End], at)) {
		if strings.HasPrefix(text[skipBlanks(text, at):], "#") {
			return true
		}
	}
	return n.IsBlockScalar()
}
