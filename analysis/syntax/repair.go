package syntax

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"workflowls/internal/ascii"
)

// pair builds the key and value of a mapping's entry that failed to parse with cause. Its lines go up to end.
func (r *recovery) pair(e entry, end, depth int, cause error) []*Node {
	headEnd := lineEnd(r.text[:e.End], e.first)
	body := Span{afterBreak(r.text[:end], headEnd), end}
	colon := r.colon(e)
	var key *Node
	after := headEnd
	switch {
	case colon == e.first: // YAML allows an empty key, and the library does not
		r.irregular = true
		r.blank(Span{colon, colon + 1})
		key, body = r.empty(colon), Span{e.Start, end}
	case colon < 0:
		key = r.raw(Span{e.first, r.textEnd(e.first, headEnd)})
		r.fail(key.Span, missingColon(key.Text))
	default:
		key, after = r.key(e, colon), skipBlanks(r.text[:headEnd], colon+1)
	}

	var value *Node
	strays := Span{e.End, e.End}
	if colon <= e.first || r.awaitsValue(e) {
		if value = r.within(body, depth); value == nil {
			value = r.empty(max(key.End, colon+1))
		} else if after < headEnd && r.text[after] == '&' && value.marks == nil {
			name := strings.Fields(r.text[after:headEnd])[0][1:]
			value.marks = &marks{anchor: name, written: Span{after, value.End}}
		}
	} else {
		value, strays = r.value(e, after, cause)
	}
	if strays.Len() > 0 {
		strays.End = end // a block scalar at their end keeps its line break
	}
	value.Key = key
	if more := r.within(strays, depth); more.IsMap() && more.Style == Block {
		return append([]*Node{value}, more.Items...)
	}
	return []*Node{value}
}

func missingColon(text string) string {
	if strings.HasPrefix(text, "```") {
		return "this is the fence of a Markdown code block, not YAML; remove the line"
	}
	if strings.ContainsAny(text, "\u00a0\u3000") {
		return "this line has a no-break or wide space, which YAML takes for a letter; use an ordinary space"
	}
	if name, _, ok := strings.Cut(text, ":"); ok && !strings.ContainsAny(name, " \"'") {
		return fmt.Sprintf("the colon after %q needs a space behind it", name)
	}
	return "this line needs a colon after its key, or more indentation if it continues the value above"
}

func (r *recovery) key(e entry, colon int) *Node {
	key, err := r.parse(Span{e.Start, colon})
	if err != nil || key == nil {
		key = r.raw(Span{e.first, colon})
		r.fail(key.Span, r.explain(key.Span, err))
	}
	return key
}

// colon returns the offset of the colon that ends the entry's key, or -1.
func (r *recovery) colon(e entry) int {
	line := r.masked(Span{e.first, lineEnd(r.text[:e.End], e.first)})
	from := 0
	switch line[0] {
	case '[', '{':
		return -1
	case '"', '\'':
		if from = bytes.IndexByte(line[1:], line[0]) + 1; from == 0 {
			return -1
		}
	}
	for i := from; i < len(line) && (line[i] != '#' || i > 0 && !ascii.IsBlank(line[i-1])); i++ {
		if line[i] == ':' && endsToken(view(line), i+1) {
			return e.first + i
		}
	}
	return -1
}

// looksLikeKey reports whether an entry without a colon is one word above further entries.
func (r *recovery) looksLikeKey(e entry) bool {
	lines := r.contentLines(e.Span)
	return ascii.IsNameByte(r.text[e.first]) && len(lines) > 1 && r.startsEntry(lines[1])
}

func (r *recovery) startsEntry(line entry) bool {
	colon := r.colon(line)
	return line.dash || colon >= 0 && !strings.Contains(r.text[line.first:colon], " ")
}

// awaitsValue reports whether the entry's first line holds no value, so that the lines below do.
func (r *recovery) awaitsValue(e entry) bool {
	colon := r.colon(e)
	if colon < 0 {
		return ascii.IsNameByte(r.text[e.first])
	}
	rest := r.text[colon+1 : r.textEnd(colon+1, lineEnd(r.text[:e.End], colon))]
	rest = strings.TrimLeft(rest, " \t")
	return rest == "" || rest[0] == '&' && !strings.ContainsAny(rest, " \t")
}

// textEnd returns where the text between two offsets of a line ends, before any comment.
func (r *recovery) textEnd(from, to int) int {
	text, _, _ := strings.Cut(r.text[from:to], " #")
	return from + len(strings.TrimRight(text, " \t"))
}

// value builds the broken value that starts at start. Lines below that are entries, not more of the value,
// come back as strays.
func (r *recovery) value(e entry, start int, cause error) (value *Node, strays Span) {
	strays = Span{e.End, e.End}
	switch r.text[start] {
	case '|', '>':
		return r.blockScalar(e, start, cause), strays
	case '[', '{':
		if value = r.flow(e, start, cause); value != nil {
			return value, strays
		}
		fallthrough
	default:
		lines := r.contentLines(e.Span)
		if i := slices.IndexFunc(lines[1:], r.startsEntry); i >= 0 {
			strays.Start, e.End = lines[i+1].Start, lines[i].End
			if value = r.valueIn(e, start, r.masked(e.Span)); value != nil {
				r.fail(Span{lines[i+1].first, lines[i+1].End}, "this line is indented too far: the key above already has a value")
				return value, strays
			}
		}
	}
	if value = r.closed(e, start); value != nil {
		return value, strays
	}
	value = r.raw(Span{start, max(start+1, r.textEnd(start, e.End))})
	r.fail(Span{start, lineEnd(r.text[:value.End], start)}, r.explain(value.Span, cause))
	return value, strays
}

// valueIn parses a respelling of the entry, and returns the value at start if that is valid.
func (r *recovery) valueIn(e entry, start int, source []byte) *Node {
	n, err := r.parseAs(e.Span, source)
	if err != nil || n == nil {
		return nil
	}
	if start > e.first && n.IsMap() && len(n.Items) == 1 {
		return n.Items[0]
	}
	return n
}

// closed reads a value that only lacks its closing quote or brackets.
func (r *recovery) closed(e entry, start int) *Node {
	closers, opened := unclosed(r.masked(Span{start, e.End}))
	if len(closers) == 0 {
		return nil
	}
	value := r.valueIn(e, start, slices.Concat(r.masked(e.Span), closers))
	if value != nil {
		value.Broken = true
		r.fail(Span{start + opened, lineEnd(r.text[:e.End], start+opened)},
			fmt.Sprintf("this %c is never closed; add %c", r.text[start+opened], closers[0]))
	}
	return value
}

// unclosed returns the marks that would close a quoted or flow value, and where the innermost one opens.
func unclosed(value []byte) (closers []byte, opened int) {
	var open []int
	for i := 0; i < len(value) && (i == 0 || len(open) > 0); i++ {
		c, inside := value[i], byte(0)
		if len(open) > 0 {
			inside = value[open[len(open)-1]]
		}
		switch quoted := inside == '"' || inside == '\''; {
		case inside == '"' && c == '\\', inside == '\'' && bytes.HasPrefix(value[i:], []byte("''")):
			i++
		case quoted && c == inside, !quoted && i > 0 && (c == ']' || c == '}'):
			open = open[:len(open)-1]
		case quoted:
		case c == '[', c == '{', (c == '"' || c == '\'') && strings.IndexByte("\r\n[{,:", before(value, i)) >= 0:
			open = append(open, i)
		case c == '#' && i > 0 && isSpace(value[i-1]):
			i = lineEnd(view(value), i)
		}
	}
	for _, at := range open {
		closers, opened = append(closers, `]}"'`[strings.IndexByte(`[{"'`, value[at])]), at
	}
	slices.Reverse(closers)
	return closers, opened
}

// flow reads a flow collection of several lines, at the cost of the one line that breaks it.
func (r *recovery) flow(e entry, start int, cause error) *Node {
	lines := r.contentLines(e.Span)
	if len(lines) == 1 {
		return nil
	}
	// YAML allows a line break before a flow key's colon, and the library does not.
	source := slices.Clone(r.masked(e.Span))
	for i, line := range lines[1:] {
		if r.text[line.first] == ':' {
			copy(source[lines[i].End-e.Start:], bytes.Repeat([]byte(" "), line.first-lines[i].End))
		}
	}
	if value := r.valueIn(e, start, source); value != nil {
		r.irregular = true
		return value
	}
	// The library names the line where the innermost collection starts, or a later one.
	blamed := r.blamed(e.Span, cause).Start
	from := max(1, slices.IndexFunc(lines, func(line entry) bool { return line.End >= blamed })-1)
	for _, line := range lines[from:min(len(lines), from+max(1, 2*MaxSize/len(r.mask)/8))] {
		source := slices.Clone(r.masked(e.Span))
		copy(source[line.Start-e.Start:], bytes.Repeat([]byte(" "), line.Len()))
		if value := r.valueIn(e, start, source); value != nil {
			r.fail(Span{line.first, line.End}, reason(cause))
			return value
		}
	}
	return nil
}

// blockScalar reads a `|` or `>` value as far as it goes.
func (r *recovery) blockScalar(e entry, start int, cause error) *Node {
	n := r.newNode()
	n.Start, n.Broken = start, true
	r.decodeBlock(n, r.text[:e.End], e.indent())
	header := Span{start, r.textEnd(start, lineEnd(r.text[:e.End], start))}
	switch next := skipFiller(r.text[:e.End], n.End); {
	case strings.Trim(header.In(r.text)[1:], "+-123456789") != "":
		r.fail(header, fmt.Sprintf("text after %c starts on the next line; to begin a value with %[1]c, put it in quotes", r.text[start]))
	case next < e.End:
		r.fail(Span{next, lineEnd(r.text[:e.End], next)}, "this line is indented less than the first line of its block, or with a tab")
	default:
		r.fail(header, reason(cause))
	}
	return n
}

// raw takes a range as plain text, whatever it holds.
func (r *recovery) raw(span Span) *Node {
	n := r.newNode()
	n.Start, n.Broken = span.Start, true
	r.decodePlain(n, r.text[:span.End])
	return n
}

// explain says why a text is not a valid scalar.
func (r *recovery) explain(span Span, cause error) string {
	switch text := span.In(r.text); {
	case strings.ContainsAny(text[:1], "*&!%@`,"):
		return fmt.Sprintf("YAML gives a leading %c a meaning of its own; put the text in quotes", text[0])
	case strings.ContainsAny(text[:1], "[{") && strings.Contains(text, "${{"):
		return "inside [ ] or { }, a value with ${{ }} needs quotes"
	case strings.ContainsAny(text[:1], `"'`) && !strings.Contains(reason(cause), "escape"):
		return "text follows the closing quote; put the whole value in quotes, or write it under `|`"
	case !strings.ContainsAny(text[:1], `"'[{`) && (strings.Contains(text, ": ") || strings.HasSuffix(text, ":")):
		return "a value without quotes cannot hold a colon before a space; put it in quotes, or write it under `|`"
	}
	return reason(cause)
}
