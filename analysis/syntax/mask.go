package syntax

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"workflowls/internal/ascii"
)

// filler stands in for a byte that yaml.v3 would trip over. It means nothing in any YAML context.
const filler = '_'

var needsLook = func() (table [256]bool) {
	for c := range table {
		table[c] = c < ' ' && !isBreak(byte(c)) || c >= 0x7f || strings.IndexByte(`\?:&*%`, byte(c)) >= 0
	}
	return table
}()

// applyMask rewrites, byte for byte, the valid YAML that yaml.v3 refuses or miscounts. The library only
// tells us the structure; texts are decoded from the source, so no change made here reaches a value.
// As the result is ASCII, the library's columns count bytes.
func (p *parser) applyMask() {
	m := p.mask
	reported := -1
	for i := 0; i < len(m); i++ {
		if !needsLook[m[i]] {
			continue
		}
		switch c := m[i]; c {
		case ':':
			if !endsToken(view(m), i+1) && strings.IndexByte("[{,", before(m, i)) >= 0 {
				m[i] = filler
			}
		case '?':
			if !endsToken(view(m), i+1) || strings.IndexByte("\n\r-[{,?:", before(m, i)) < 0 || i > 0 && m[i-1] == '-' {
				m[i] = filler
			}
		case '\\':
			i += maskEscape(m[i+1:])
		case '&', '*':
			if i == 0 || isSpace(m[i-1]) || strings.IndexByte("[{,", m[i-1]) >= 0 {
				maskAnchorName(m[i+1:])
			}
		case '%':
			if (i == 0 || isBreak(m[i-1])) && bytes.HasPrefix(m[i:], []byte("%YAML 1.2")) {
				m[i+len("%YAML 1.")] = '1'
			}
		case '\t':
			i = maskTabs(m, i) - 1
		default:
			r, size := utf8.DecodeRuneInString(p.text[p.base+i:])
			if size == 1 && i > reported {
				reported = lineEnd(view(m), i)
				p.fail(Span{i, i + 1}.Shift(p.base), unreadable(r))
			}
			for j := range size {
				m[i+j] = filler
			}
			i += size - 1
		}
	}
}

func unreadable(r rune) string {
	if r == utf8.RuneError {
		return "this byte is not UTF-8; save the file as UTF-8"
	}
	return fmt.Sprintf("YAML does not allow the control character U+%04X", r)
}

// before returns the last byte before i that is not a blank; the start of the text counts as a line break.
func before(m []byte, i int) byte {
	for i--; i >= 0; i-- {
		if !ascii.IsBlank(m[i]) {
			return m[i]
		}
	}
	return '\n'
}

// maskEscape hides `\/` and surrogate halves, and returns how many bytes belong to the backslash.
func maskEscape(rest []byte) int {
	switch {
	case len(rest) == 0:
	case rest[0] == '\\', rest[0] == '?':
		return 1
	case rest[0] == '/':
		rest[0] = 'n'
	case len(rest) > 1 && rest[0] == 'u' && rest[1]|0x20 == 'd':
		rest[1] = '0'
	}
	return 0
}

func maskAnchorName(rest []byte) {
	for i, c := range rest {
		switch {
		case c == '.' && i > 0, c == '+' && i > 0:
			rest[i] = filler
		case !ascii.IsNameByte(c) && c < utf8.RuneSelf:
			return
		}
	}
}

// maskTabs handles the run of blanks that holds the tab at i, and returns the run's end.
func maskTabs(m []byte, i int) int {
	start, end := i, skipBlanks(view(m), i)
	for start > 0 && m[start-1] == ' ' {
		start--
	}
	leading := start == 0 || isBreak(m[start-1])
	switch {
	case leading && start < i && endsWithBlockHeader(m[:start]):
		m[i] = filler
	case leading && (endsToken(view(m), end) || m[end] == '#'), !leading && m[start-1] == '-':
		for j := i; j < end; j++ {
			m[j] = ' '
		}
	}
	return end
}

func endsWithBlockHeader(m []byte) bool {
	m = bytes.TrimRight(m[max(0, len(m)-256):], " \r\n")
	m = bytes.TrimRight(m, "+-")
	return bytes.HasSuffix(m, []byte(" |")) || bytes.HasSuffix(m, []byte(" >"))
}
