package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"workflowls/internal/ascii"
	"workflowls/schema"
)

// decoder builds a scalar's text along with the map back to its source, which yaml.v3 does not give.
type decoder struct {
	*scratch
	node   *Node
	source string
	linear bool // the last piece is a copy of the source
}

func (s *scratch) decoder(n *Node, source string) decoder {
	s.pieces, s.out = s.pieces[:0], s.out[:0]
	n.Kind = schema.String
	return decoder{scratch: s, node: n, source: source}
}

// emit adds text, which the source spells from from to to.
func (d *decoder) emit(text string, from, to int) {
	if text == "" {
		return
	}
	p := piece{int32(len(d.out)), int32(from - d.node.Start), int32(to - d.node.Start)}
	linear := len(text) == to-from
	if last := len(d.pieces) - 1; linear && d.linear && d.pieces[last].to == p.from {
		d.pieces[last].to = p.to
	} else {
		d.pieces = append(d.pieces, p)
	}
	d.linear = linear
	d.out = append(d.out, text...)
}

func (d *decoder) copy(from, to int) { d.emit(d.source[from:to], from, to) }

func (d *decoder) finish(end int) {
	d.node.End, d.node.Text = end, string(d.out)
	if len(d.pieces) > 0 {
		d.node.pieces = new(slices.Clone(d.pieces))
	}
}

// white handles the white space at at in a plain or quoted scalar, and returns its end.
// One line break folds to a space; of several, all but the first remain.
func (d *decoder) white(at int) int {
	end, breaks := skipBlanks(d.source, at), 0
	for ; end < len(d.source) && isBreak(d.source[end]); breaks++ {
		end = skipBlanks(d.source, afterBreak(d.source, end))
	}
	switch breaks {
	case 0:
		d.copy(at, end)
	case 1:
		d.emit(" ", at, end)
	default:
		d.emit(strings.Repeat("\n", breaks-1), at, end)
	}
	return end
}

// word copies up to the next white space or one of stops, and returns where it stopped.
func (d *decoder) word(at int, stops string) int {
	end := at + 1
	for end < len(d.source) && !isSpace(d.source[end]) && strings.IndexByte(stops, d.source[end]) < 0 {
		end++
	}
	d.copy(at, end)
	return end
}

// setPlain makes n the plain scalar that stands on one line of text.
func (n *Node) setPlain(span Span, text string) {
	n.Span, n.Text = span, span.In(text)
	n.Kind = KindOf(n.Text)
}

// decodePlain reads the plain scalar from the node's start to the end of source.
func (s *scratch) decodePlain(n *Node, source string) {
	d := s.decoder(n, source)
	for at := n.Start; at < len(source); {
		if isSpace(source[at]) {
			at = d.white(at)
		} else {
			at = d.word(at, "")
		}
	}
	d.finish(len(source))
}

// decodeQuoted reads the quoted scalar at the node's start. An open one ends with source.
func (s *scratch) decodeQuoted(n *Node, source string) {
	d := s.decoder(n, source)
	quote, stops := source[n.Start], "'"
	n.Style = SingleQuoted
	if quote == '"' {
		n.Style, stops = DoubleQuoted, `"\`
	}
	at := n.Start + 1
	if length := strings.IndexByte(source[at:], quote); length >= 0 {
		if text := source[at : at+length]; lineEnd(text, 0) == length && !strings.Contains(text, `\`) && !strings.HasPrefix(source[at+length:], "''") {
			n.Text, n.End = text, at+length+1
			return
		}
	}
	for at < len(source) {
		switch c := source[at]; {
		case c == '\'' && quote == c && strings.HasPrefix(source[at:], "''"):
			d.emit("'", at, at+2)
			at += 2
		case c == quote:
			d.finish(at + 1)
			return
		case c == '\\' && quote == '"' && at+1 < len(source):
			at = d.escape(at)
		case isSpace(c):
			at = d.white(at)
		default:
			at = d.word(at, stops)
		}
	}
	d.finish(at)
}

const escapeLetters, escapedRunes = "0abt\tnvfre \"'/\\N_LP", "\x00\a\b\t\t\n\v\f\r\x1b \"'/\\\u0085\u00a0\u2028\u2029"

// escape decodes the backslash sequence at at, and returns its end.
func (d *decoder) escape(at int) int {
	letter := d.source[at+1]
	if isBreak(letter) {
		end := skipBlanks(d.source, afterBreak(d.source, at+1))
		for end < len(d.source) && isBreak(d.source[end]) {
			d.emit("\n", end, end+1)
			end = skipBlanks(d.source, afterBreak(d.source, end))
		}
		return end
	}
	if i := strings.IndexByte(escapeLetters, letter); i >= 0 {
		d.emit(string([]rune(escapedRunes)[i]), at, at+2)
		return at + 2
	}
	r, end := d.codePoint(at)
	if end == at {
		d.copy(at, at+1)
		return at + 1
	}
	if low, after := d.codePoint(end); utf16.DecodeRune(r, low) != utf8.RuneError {
		r, end = utf16.DecodeRune(r, low), after
	}
	d.emit(string(r), at, end)
	return end
}

// codePoint reads a `\x`, `\u` or `\U` sequence; without one, the end is at.
func (d *decoder) codePoint(at int) (r rune, end int) {
	for i, prefix := range []string{`\x`, `\u`, `\U`} {
		if end = at + 2 + 2<<i; strings.HasPrefix(d.source[at:], prefix) && end <= len(d.source) {
			if code, err := strconv.ParseUint(d.source[at+2:end], 16, 31); err == nil {
				return rune(code), end
			}
		}
	}
	return 0, at
}

// decodeBlock reads the `|` or `>` scalar at the node's start, inside a collection at column parent.
func (s *scratch) decodeBlock(n *Node, source string, parent int) {
	d := s.decoder(n, source)
	n.Style = Literal
	if source[n.Start] == '>' {
		n.Style = Folded
	}
	end, indent, chomp := n.Start+1, -1, byte(0)
	for ; end < len(source) && strings.IndexByte("+-123456789", source[end]) >= 0; end++ {
		if c := source[end]; c == '+' || c == '-' {
			chomp = c
		} else {
			indent = max(parent, 0) + int(c-'0')
		}
	}

	var breaks []int // line breaks since the last text
	started, spaced := false, false
	emitBreaks := func(from int) {
		for _, at := range breaks[from:] {
			d.emit("\n", at, at+1)
		}
	}
	for at := afterBreak(source, lineEnd(source, end)); at < len(source); {
		text := at
		for text < len(source) && source[text] == ' ' && (indent < 0 || text-at < indent) {
			text++
		}
		stop := lineEnd(source, text)
		if indent < 0 && text < stop && text-at > max(parent, 0) {
			indent = text - at
		}
		if text < stop && text-at == indent {
			wasSpaced := spaced
			spaced = ascii.IsBlank(source[text])
			switch folds := n.Style == Folded && started && !spaced && !wasSpaced; {
			case folds && len(breaks) == 1:
				d.emit(" ", breaks[0], breaks[0]+1)
			case folds:
				emitBreaks(1)
			default:
				emitBreaks(0)
			}
			d.copy(text, stop)
			started, end, breaks = true, stop, breaks[:0]
		} else if skipBlanks(source, text) < stop {
			break
		}
		if stop < len(source) {
			breaks = append(breaks, stop)
		}
		at = afterBreak(source, stop)
	}
	if chomp == 0 && started {
		breaks = breaks[:min(1, len(breaks))]
	}
	if chomp == '+' || chomp == 0 && started {
		emitBreaks(0)
	}
	d.finish(end)
}
