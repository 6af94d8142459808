package syntax

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Unit is what a column counts.
type Unit uint8

// The units, as LSP's utf-16, utf-8 and utf-32.
const (
	UTF16 Unit = iota
	Bytes
	Runes
)

// Locator converts between offsets and 0-based lines and columns. It measures from its last answer,
// so many positions on one long line stay cheap. It is not safe for concurrent use.
type Locator struct {
	Lines   Lines
	Unit    Unit
	KeepBOM bool // a BOM takes a column, as it does in an editor that sent it to us

	line, offset, column int
}

func (l *Locator) lineStart(line int) int {
	if line == 0 && !l.KeepBOM && strings.HasPrefix(l.Lines.text, BOM) {
		return len(BOM)
	}
	return l.Lines.Start(line)
}

// Position returns the line and column of an offset.
func (l *Locator) Position(offset int) (line, column int) {
	text := l.Lines.text
	offset = min(max(offset, l.lineStart(0)), len(text))
	for offset < len(text) && offset > 0 && !utf8.RuneStart(text[offset]) && text[offset-1] >= utf8.RuneSelf {
		offset--
	}
	if line = l.Lines.Line(offset); line != l.line || l.offset == 0 {
		l.line, l.offset, l.column = line, l.lineStart(line), 0
	}
	if offset >= l.offset {
		l.column += l.width(text[l.offset:offset])
	} else {
		l.column -= l.width(text[offset:l.offset])
	}
	l.offset = offset
	return line, l.column
}

func (l *Locator) width(text string) (width int) {
	switch l.Unit {
	case Bytes:
		return len(text)
	case Runes:
		return utf8.RuneCountInString(text)
	}
	for _, r := range text {
		width += utf16.RuneLen(r)
	}
	return width
}

// Offset returns the offset of a position. One past the end of its line or of the text means that end.
func (l *Locator) Offset(line, column int) int {
	line = max(line, 0)
	at, end := l.lineStart(line), l.Lines.Span(line).End
	for column > 0 && at < end {
		_, size := utf8.DecodeRuneInString(l.Lines.text[at:])
		at, column = at+size, column-l.width(l.Lines.text[at:at+size])
	}
	return at
}
