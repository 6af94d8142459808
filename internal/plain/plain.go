// Package plain lays out plain text for people, on a terminal or in an editor's buffer.
package plain

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Printable keeps a user's text from steering the terminal, or from starting a line of its own.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case ' ' <= r && r <= '~':
		case r == '\t', r == '\n', r == '\r':
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == '\u2028', r == '\u2029':
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Clip puts a text on one line of at most limit characters.
func Clip(text string, limit int) string {
	text = strings.Join(strings.Fields(text), " ")
	if len(text) > limit {
		if runes := []rune(text); len(runes) > limit {
			return string(runes[:limit-3]) + "..."
		}
	}
	return text
}

// Width returns the number of terminal cells that a printable text takes.
func Width(text string) int {
	if utf8.RuneCountInString(text) == len(text) {
		return len(text)
	}
	return uniseg.StringWidth(text)
}

// Counted gives a number with its noun.
func Counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// Ranges names rising numbers, with each run of at least shortest in a row as its two ends around through.
func Ranges(numbers []int, name func(int) string, through string, shortest int) (parts []string) {
	for i := 0; i < len(numbers); i++ {
		part, last := name(numbers[i]), i
		for last+1 < len(numbers) && numbers[last+1] == numbers[last]+1 {
			last++
		}
		if last-i+1 >= shortest {
			part, i = part+through+name(numbers[last]), last
		}
		parts = append(parts, part)
	}
	return parts
}

// Table is rows of users' texts, to be shown in aligned columns.
type Table struct {
	rows   [][]string
	widths []int
}

// maxColumn is the widest that a cell makes its column; a longer one pushes only its own row aside.
const maxColumn = 110

// Add appends a row.
func (t *Table) Add(cells ...string) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		if row[i] = Printable(cell); i == len(t.widths) {
			t.widths = append(t.widths, 0)
		}
		if width := Width(row[i]); width <= maxColumn {
			t.widths[i] = max(t.widths[i], width)
		}
	}
	t.rows = append(t.rows, row)
}

// Write lays out the rows, each after indent.
func (t *Table) Write(out *strings.Builder, indent string) {
	for _, row := range t.rows {
		out.WriteString(indent)
		gap := 0
		for i, cell := range row {
			if cell != "" {
				out.WriteString(strings.Repeat(" ", gap))
				out.WriteString(cell)
				gap = 0
			}
			if i < len(row)-1 && t.widths[i] > 0 {
				gap += max(0, t.widths[i]-Width(cell)) + 2
			}
		}
		out.WriteByte('\n')
	}
}
