package complete

import (
	"slices"
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/internal/ascii"
)

// cursor is where an offset lies in the YAML, by the text before it alone.
type cursor struct {
	path     []step // from the top of the file to the node in which the word stands
	word     syntax.Span
	quote    byte // that opens the word, or 0
	closed   bool // the quote is closed
	hasColon bool // a colon follows the word
	inFlow   bool
	form     form
}

// form is what the syntax lets a word become.
type form uint8

const (
	scalarForm form = 1 << iota // the node itself
	keyForm                     // one of its keys
	itemForm                    // one of its items, once it has a dash
)

// step leads to the value of a key, or to an item of a list.
type step struct {
	key    string
	isItem bool
	at     int // where the key starts, or the item's dash, bracket or comma stands
}

// readCursor returns nil where no word can be completed, as inside a text of several lines.
func readCursor(doc *syntax.Document, offset int) *cursor {
	if offset < len(syntax.BOM) && strings.HasPrefix(doc.Text, syntax.BOM) {
		return nil
	}
	line := doc.Lines.Line(offset)
	steps, start := readHead(doc, line, offset)
	c := &cursor{path: steps, form: scalarForm | keyForm}
	first := step{at: start}
	switch {
	case len(steps) == 0:
		c.form |= itemForm
	case !steps[len(steps)-1].isItem:
		c.form = scalarForm
		fallthrough
	default:
		first = steps[0]
	}
	// Going up, each line that starts further left holds ancestors. A list may stand in the column of its key.
	for column := doc.Lines.Column(first.at); line > 0 && (column > 0 || first.isItem); {
		line--
		span := doc.Lines.Span(line)
		content := strings.TrimLeft(span.In(doc.Text), " \t")
		if content == "" || content[0] == '#' || span.Len()-len(content) > column {
			continue
		}
		above, value := readHead(doc, line, span.End)
		isOuter := func(s step) bool {
			at := doc.Lines.Column(s.at)
			return at < column || at == column && first.isItem && !s.isItem
		}
		if inner := slices.IndexFunc(above, func(s step) bool { return !isOuter(s) }); inner >= 0 {
			above = above[:inner]
		} else if value < span.End && doc.Text[value] != '#' && (len(above) > 0 || isOpener(doc.Text[value]) && doc.Lines.Column(value) < column) {
			// The cursor is inside the value that starts here.
			c.path, start = nil, value
			if len(above) == 0 {
				first, column = step{at: value}, doc.Lines.Column(value)
			}
		}
		if len(above) > 0 {
			c.path, first, column = append(above, c.path...), above[0], doc.Lines.Column(above[0].at)
		}
	}
	if start < offset && isOpener(doc.Text[start]) {
		start = c.readFlow(doc.Text, start, offset)
	}
	if start < doc.Lines.Around(offset).Start || !c.readWord(doc.Text[:doc.Lines.Around(offset).End], start, offset) {
		return nil
	}
	return c
}

// readHead reads the dashes and the key that start a line, up to end. It returns them and where the value starts.
func readHead(doc *syntax.Document, line, end int) (steps []step, at int) {
	text := doc.Text[:end]
	at = end - doc.Lines.Column(end)
	endsToken := func(i int) bool {
		return i < end && ascii.IsBlank(text[i]) || i == end && end == doc.Lines.Span(line).End
	}
	for {
		for at < end && ascii.IsBlank(text[at]) {
			at++
		}
		switch hasKey := len(steps) > 0 && !steps[len(steps)-1].isItem; {
		case at == end:
			return steps, at
		case text[at] == '&' || text[at] == '!':
			for at < end && !ascii.IsBlank(text[at]) {
				at++
			}
			continue
		case hasKey || isOpener(text[at]) || text[at] == '#':
			return steps, at
		case text[at] == '-' && endsToken(at+1):
			steps, at = append(steps, step{isItem: true, at: at}), at+1
			continue
		}
		colon := at
		if isQuote(text[at]) {
			colon = quoteEnd(text, at)
		}
		for colon < end && (text[colon] != ':' || !endsToken(colon+1)) {
			if colon++; strings.HasPrefix(text[colon:], " #") {
				return steps, at
			}
		}
		if colon >= end {
			return steps, at
		}
		steps, at = append(steps, step{key: unquoted(text[at:colon]), at: at}), colon+1
	}
}

// readFlow follows a flow collection from its bracket to offset. It returns where the word starts, or -1 if it has ended.
func (c *cursor) readFlow(text string, at, offset int) (word int) {
	type level struct {
		depth int // of the path to the collection
		isMap bool
	}
	var open []level
	for word, c.inFlow = -1, true; at < offset; at++ {
		switch ch := text[at]; {
		case isOpener(ch):
			open = append(open, level{len(c.path), ch == '{'})
			fallthrough
		case ch == ',':
			top := open[len(open)-1]
			c.path, c.form, word = c.path[:top.depth], keyForm, -1
			if !top.isMap {
				c.path, c.form = append(c.path, step{isItem: true, at: at}), scalarForm
			}
		case ch == ']' || ch == '}':
			if open, c.form = open[:len(open)-1], 0; len(open) == 0 {
				return -1
			}
		case ch == ':' && word >= 0 && (at+1 == offset || ascii.IsBlank(text[at+1]) || isQuote(text[at-1])):
			c.path, c.form = append(c.path, step{key: unquoted(text[word:at]), at: word}), scalarForm
			word = -1
		case ch == '#' && text[at-1] <= ' ':
			for at+1 < offset && text[at+1] != '\n' && text[at+1] != '\r' {
				at++
			}
		case ch > ' ' && word < 0:
			if word = at; isQuote(ch) {
				at = quoteEnd(text[:offset], at)
			}
		}
	}
	if word < 0 {
		return offset
	}
	return word
}

// readWord finds the word that starts at start and holds offset, in a text that ends with its line.
func (c *cursor) readWord(text string, start, offset int) bool {
	end := offset
	if start < offset && isQuote(text[start]) {
		closer := quoteEnd(text, start)
		if c.quote, c.closed, start = text[start], closer < len(text), start+1; closer < offset {
			return false
		}
		if c.closed {
			end = closer
		}
	}
	ends := " \t'\"[{$"
	if c.inFlow {
		ends += ",]}"
	}
	for !c.closed && end < len(text) && strings.IndexByte(ends, text[end]) < 0 && (text[end] != ':' || end+1 < len(text) && !ascii.IsBlank(text[end+1])) {
		end++
	}
	rest := text[end:]
	if c.closed {
		rest = rest[1:]
	}
	c.word, c.hasColon = syntax.Span{Start: start, End: end}, strings.HasPrefix(strings.TrimLeft(rest, " "), ":")
	return true
}

// quoteEnd returns the offset of the quote that closes the one at start, or the length of the text.
func quoteEnd(text string, start int) int {
	for at := start + 1; at < len(text); at++ {
		switch {
		case text[start] == '"' && text[at] == '\\', text[start] == '\'' && strings.HasPrefix(text[at:], "''"):
			at++
		case text[at] == text[start]:
			return at
		}
	}
	return len(text)
}

func unquoted(key string) string { return strings.Trim(key, " \t'\"") }

func isQuote(c byte) bool  { return c == '\'' || c == '"' }
func isOpener(c byte) bool { return c == '[' || c == '{' }
