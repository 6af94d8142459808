package syntax

import (
	"sort"
	"strings"

	"workflowls/schema"
)

// Reparse returns what Parse would for text, an edited form of the document's. Where the edit lies in
// one entry of a block collection, only that entry goes through yaml.v3, which is most of a keystroke's cost.
func (d *Document) Reparse(text string) *Document {
	switch {
	case d == nil || d.Root == nil || d.irregular || len(text) > MaxSize:
		return Parse(text)
	case text == d.Text:
		return d
	case len(d.Errors) > 0:
		return parse(text, d)
	}
	item, lines := d.entryAround(changed(d.Text, text))
	if item == nil {
		return parse(text, d)
	}
	s := splicer{text: text, old: item, from: lines.End, delta: len(text) - len(d.Text)}
	lines.End += s.delta
	p := newParser(text, lines)
	defer p.release()
	part, err := p.parseLikelyValid(lines)
	if err != nil || len(p.errors) > 0 || part == nil || part.Style != Block || part.marks != nil ||
		part.Kind != item.Parent.Kind || part.Start-lines.Start != d.Lines.Column(item.Parent.Start) || hasMarker(lines.In(text)) {
		return parse(text, d)
	}
	s.items, s.nodes = part.Items, make([]Node, len(d.Nodes))
	doc := &Document{Text: text, Lines: NewLines(text)}
	if doc.link(s.copy(d.Root), len(d.Nodes)+p.made); len(doc.Errors) > 0 {
		return Parse(text)
	}
	return doc
}

// changed returns the range of old that differs in text.
func changed(old, text string) Span {
	shared := min(len(old), len(text))
	start := sort.Search(shared, func(i int) bool { return old[:i+1] != text[:i+1] })
	tail := sort.Search(shared-start, func(i int) bool { return old[len(old)-i-1:] != text[len(text)-i-1:] })
	return Span{start, len(old) - tail}
}

// entryAround returns the innermost item whose whole lines hold the edit, and those lines.
func (d *Document) entryAround(edit Span) (found *Node, lines Span) {
	lines.End = len(d.Text)
	for n := d.Root; n.Style == Block && !n.Copied; n = found {
		next := sort.Search(len(n.Items), func(i int) bool { return n.Items[i].Entry().Start > edit.Start })
		if next == 0 {
			break
		}
		start, ok := d.ownLine(n.Items[next-1])
		end := lines.End
		if ok && next < len(n.Items) {
			end, ok = d.ownLine(n.Items[next])
		}
		if !ok || edit.End >= end && end < len(d.Text) {
			break
		}
		found, lines = n.Items[next-1], Span{start, end}
	}
	return found, lines
}

// untouched returns a copy of the earlier version's item for an entry that the edit has left alone, if that was sound
// and had just these lines; else nil. lines runs up to the next entry.
func (r *recovery) untouched(e entry, lines Span) *Node {
	d, delta := r.earlier, 0
	if d == nil || e.dash {
		return nil
	}
	if lines.End >= r.edit.Start {
		if delta = len(r.text) - len(d.Text); lines.Start-delta <= r.edit.End {
			return nil
		}
	}
	key := d.At(e.first - delta)
	if key == nil || key.Value == nil || key.Copied || key.Parent.Style != Block || key.Written().Start != e.first-delta {
		return nil
	}
	end := key.Value.Entry().End + delta
	if !d.Intact(key.Value) || end > lines.End || lineEnd(r.text, end) < e.End ||
		lines.End < len(r.text) && d.Lines.Column(skipFiller(d.Text, end-delta)) > e.indent() {
		return nil
	}
	s := splicer{text: r.text, delta: delta, arena: r.arena}
	item := s.copy(key.Value)
	r.arena = s.arena
	return item
}

// ownLine returns the start of the item's line, if only its indentation and its dash come before it.
func (d *Document) ownLine(item *Node) (int, bool) {
	start := item.Entry().Start
	line := d.Lines.Start(d.Lines.Line(start))
	lead := strings.TrimLeft(d.Text[line:start], " ")
	aligned := start-line-len(lead) == d.Lines.Column(item.Parent.Start)
	if item.Key == nil {
		return line, aligned && strings.TrimRight(lead, " ") == "-"
	}
	return line, aligned && lead == ""
}

func hasMarker(text string) bool {
	for at := 0; at < len(text); at = afterBreak(text, lineEnd(text, at)) {
		if isMarker(text, at) || text[at] == '%' {
			return true
		}
	}
	return false
}

// splicer copies a tree as the parser would have left it, with new items in the place of an old one.
type splicer struct {
	text        string
	old         *Node
	items       []*Node
	from, delta int // text from this offset on has moved so far
	arena
}

func (s *splicer) copy(n *Node) *Node {
	c := s.newNode()
	*c = *n
	if n.marks != nil {
		m := *n.marks
		if c.marks = &m; m.alias != "" {
			*c = Node{Kind: schema.Null, Span: m.written, marks: &m}
		}
		if m.written.Start >= s.from {
			m.written = m.written.Shift(s.delta)
		}
	}
	if c.Start >= s.from {
		c.Span = c.Shift(s.delta)
	}
	if c.pieces == nil && c.Text != "" {
		c.Text = c.Content().In(s.text) // so that no older text is kept alive
	}
	if n.Key != nil {
		c.Key = s.copy(n.Key)
	}
	items := c.Items
	if len(items) == 0 {
		return c
	}
	c.Items = s.newItems(len(items))[:0]
	for _, item := range items {
		if item == s.old {
			c.Items = append(c.Items, s.items...)
		} else {
			c.Items = append(c.Items, s.copy(item))
		}
	}
	if c.Style == Block {
		if c.End = c.Items[len(c.Items)-1].Written().End; c.marks != nil {
			c.marks.written.End = c.End
		}
	}
	return c
}
