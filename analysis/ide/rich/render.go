package rich

import (
	"slices"
	"strings"

	"workflowls/internal/plain"
)

// Format is a way to render text.
type Format bool

// The formats that editors show.
const (
	PlainText Format = false
	Markdown  Format = true
)

// Render writes the text out.
func (t Text) Render(format Format) string {
	var lines []string
	for i, b := range t {
		if i > 0 {
			lines = append(lines, "")
		}
		if b.paragraph != nil {
			lines = append(lines, format.line(b.paragraph, false))
		}
		for _, item := range b.items {
			lines = append(lines, "- "+format.line(item, false))
		}
		if b.rows != nil {
			lines = append(lines, format.table(b.rows))
		}
	}
	return strings.Join(lines, "\n")
}

// table aligns the columns in Markdown too, as Neovim and Emacs show its source.
func (f Format) table(rows [][]Line) string {
	var table plain.Table
	add := func(cells []string) {
		if f == Markdown {
			for i := range cells {
				cells[i] = "| " + cells[i]
			}
			cells = append(cells, "|")
		}
		table.Add(cells...)
	}
	for i, row := range rows {
		var cells []string
		for _, cell := range row {
			cells = append(cells, f.line(cell, true))
		}
		if add(cells); i == 0 && f == Markdown {
			add(slices.Repeat([]string{"---"}, len(row)))
		}
	}
	var out strings.Builder
	table.Write(&out, "")
	return strings.TrimSuffix(out.String(), "\n")
}

func (f Format) line(line Line, inTable bool) string {
	var out strings.Builder
	for _, part := range line {
		switch text := plain.Printable(part.text); {
		case text == "":
		case f == PlainText && part.style == link:
			out.WriteString(text + ": " + part.url)
		case f == PlainText && part.style == prose:
			out.WriteString(strings.ReplaceAll(text, "`", ""))
		case f == PlainText, part.style == prose:
			out.WriteString(text)
		case part.style == code && inTable:
			out.WriteString(fenced(strings.ReplaceAll(text, "|", `\|`)))
		case part.style == code:
			out.WriteString(fenced(text))
		case part.style == bold:
			out.WriteString("**" + escaped(strings.TrimSpace(text), false) + "**")
		case part.style == link:
			out.WriteString("[" + escaped(text, false) + "](" + part.url + ")")
		case out.Len() == 0:
			out.WriteString(escaped(strings.TrimLeft(text, " "), !inTable))
		default:
			out.WriteString(escaped(text, false))
		}
	}
	return out.String()
}

func fenced(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += fence
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// escaped uses no more backslashes than it must, as some editors show them.
func escaped(text string, startsBlock bool) string {
	marker := -1 // where the mark of a heading or a list would stand
	if startsBlock {
		marker = len(text) - len(strings.TrimLeft(text, "0123456789"))
	}
	var out strings.Builder
	for i := range len(text) {
		switch c := text[i]; {
		case c == '_' && i > 0 && i+1 < len(text) && isAlphanumeric(text[i-1]) && isAlphanumeric(text[i+1]):
		case strings.IndexByte("\\`*_[]<>&|~", c) >= 0, i == marker && strings.IndexByte("#-+=.)", c) >= 0:
			out.WriteByte('\\')
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

func isAlphanumeric(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' }
