package syntax

import (
	"sort"
	"strings"

	"workflowls/internal/ascii"
)

// Lines indexes a text by 0-based line. LF, CRLF and a lone CR each end a line, as in YAML and LSP.
type Lines struct {
	text   string
	starts []int
}

// NewLines indexes text.
func NewLines(text string) Lines {
	starts := make([]int, 1, strings.Count(text, "\n")+1)
	if strings.IndexByte(text, '\r') < 0 {
		for at := 0; ; {
			i := strings.IndexByte(text[at:], '\n')
			if i < 0 {
				return Lines{text, starts}
			}
			at += i + 1
			starts = append(starts, at)
		}
	}
	for at := lineEnd(text, 0); at < len(text); at = lineEnd(text, at) {
		at = afterBreak(text, at)
		starts = append(starts, at)
	}
	return Lines{text, starts}
}

// Count is the number of lines; a final line break starts an empty one.
func (l Lines) Count() int { return len(l.starts) }

// Line returns the line that holds offset.
func (l Lines) Line(offset int) int { return max(0, sort.SearchInts(l.starts, offset+1)-1) }

// Start returns the offset at which a line starts; past the last line, the end of the text.
func (l Lines) Start(line int) int {
	if line >= len(l.starts) {
		return len(l.text)
	}
	return l.starts[max(line, 0)]
}

// Span returns a line without its line break.
func (l Lines) Span(line int) Span {
	span := Span{l.Start(line), l.Start(line + 1)}
	for span.End > span.Start && isBreak(l.text[span.End-1]) {
		span.End--
	}
	return span
}

// Around returns the line that holds offset, without its line break.
func (l Lines) Around(offset int) Span { return l.Span(l.Line(offset)) }

// Column returns the number of bytes between offset and the start of its line, a BOM aside.
func (l Lines) Column(offset int) int {
	return len(strings.TrimPrefix(l.text[l.Start(l.Line(offset)):offset], BOM))
}

// Break returns the line break that the text uses.
func (l Lines) Break() string {
	if first := l.text[l.Span(0).End:l.Start(1)]; first != "" {
		return first
	}
	return "\n"
}

func isBreak(c byte) bool { return c == '\n' || c == '\r' }
func isSpace(c byte) bool { return ascii.IsBlank(c) || isBreak(c) }

// lineEnd returns the offset of the first line break at or after at, or the end of the text.
func lineEnd(text string, at int) int {
	const window = 256 // keeps the search for one kind of break from running through a file of the other
	for ; at < len(text); at += window {
		part := text[at:min(at+window, len(text))]
		if i := strings.IndexByte(part, '\n'); i >= 0 {
			part = part[:i]
		}
		if i := strings.IndexByte(part, '\r'); i >= 0 {
			part = part[:i]
		}
		if len(part) < window {
			return at + len(part)
		}
	}
	return at
}

// afterBreak steps over the line break at at.
func afterBreak(text string, at int) int {
	if at+1 < len(text) && text[at] == '\r' && text[at+1] == '\n' {
		at++
	}
	return min(at+1, len(text))
}

func skipSpaces(text string, at int) int {
	for at < len(text) && text[at] == ' ' {
		at++
	}
	return at
}

// skipBlanks steps over spaces and tabs.
func skipBlanks(text string, at int) int {
	for at < len(text) && ascii.IsBlank(text[at]) {
		at++
	}
	return at
}

// skipFiller steps over white space and comments.
func skipFiller(text string, at int) int {
	for at < len(text) {
		switch {
		case isSpace(text[at]):
			at++
		case text[at] == '#':
			at = lineEnd(text, at)
		default:
			return at
		}
	}
	return at
}

// endsToken reports whether white space or the end of the text stands at at.
func endsToken(text string, at int) bool { return at >= len(text) || isSpace(text[at]) }
