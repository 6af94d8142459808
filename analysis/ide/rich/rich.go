// Package rich builds the text of hovers and completion items, and renders it as Markdown or as plain text.
// Markup comes only from the structure, so whatever users and authors of actions wrote stays text.
package rich

// Part is a run of text in one style.
type Part struct {
	text, url string
	style     style
}

type style uint8

const (
	unstyled style = iota
	prose
	code
	bold
	link
)

// Plain is anybody's text.
func Plain(text string) Part { return Part{text: text} }

// Prose is our own text, in which backticks mark code.
func Prose(text string) Part { return Part{text: text, style: prose} }

// Code is a name or a value.
func Code(text string) Part { return Part{text: text, style: code} }

// Bold is text that stands out.
func Bold(text string) Part { return Part{text: text, style: bold} }

// Link leads to an address.
func Link(text, url string) Part { return Part{text: text, url: url, style: link} }

// Line is a paragraph, an item of a list or a cell of a table. Line breaks in its parts become spaces.
type Line []Part

// Codes lists at most limit names.
func Codes(names []string, limit int) (line Line) {
	for i, name := range names {
		if i > 0 {
			line = append(line, Plain(", "))
		}
		if i == limit {
			return append(line, Plain("…"))
		}
		line = append(line, Code(name))
	}
	return line
}

// Text is a sequence of paragraphs, lists and tables. Its methods leave out those that are empty.
type Text []block

type block struct {
	paragraph Line
	items     []Line
	rows      [][]Line
}

// Say adds a paragraph.
func (t Text) Say(parts ...Part) Text {
	for _, part := range parts {
		if part.text != "" {
			return append(t, block{paragraph: parts})
		}
	}
	return t
}

// List adds a list.
func (t Text) List(items []Line) Text {
	if len(items) == 0 {
		return t
	}
	return append(t, block{items: items})
}

// Table adds a table. Each row has a cell for each heading.
func (t Text) Table(headings []string, rows [][]Line) Text {
	if len(rows) == 0 {
		return t
	}
	head := make([]Line, len(headings))
	for i, heading := range headings {
		head[i] = Line{Plain(heading)}
	}
	return append(t, block{rows: append([][]Line{head}, rows...)})
}

// Then adds another text.
func (t Text) Then(more Text) Text { return append(t, more...) }
