// Package syntax reads YAML into a tree with exact byte spans, and keeps what it can of broken text.
// It is the only importer of yaml.v3, and knows nothing of workflows beyond how GitHub types scalars.
package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"workflowls/internal/ascii"
)

// Limits above anything that GitHub accepts. Past one, a document has a Limit error.
const (
	MaxSize   = 1 << 20 // bytes
	MaxDepth  = 128     // nested collections
	MaxCopies = 100_000 // nodes that aliases add
	MaxErrors = 2000
)

// BOM is the UTF-8 byte order mark. It stays in the text, so that offsets are those of the file.
const BOM = "\uFEFF"

// Document is an immutable parsed file.
type Document struct {
	Text    string
	Lines   Lines
	Root    *Node   // nil when the text holds no YAML, or was refused
	Nodes   []*Node // every node by ID: parents first, a key before its value
	Anchors []*Anchor
	Errors  []Error // in text order

	irregular bool // the library refuses some part that has no error on it, so no part can be reused
}

// Error is a place where the text is not YAML, or passes a limit.
type Error struct {
	Span
	Message string
	Limit   bool
}

// Anchor is an `&name` and its aliases. The spans cover the names alone.
type Anchor struct {
	Name string
	Span
	Node    *Node
	Aliases []Span
}

// Parse always returns a document: a broken line costs that line and adds an error.
func Parse(text string) *Document { return parse(text, nil) }

// parse may take parts from an earlier version, if there is one.
func parse(text string, earlier *Document) *Document {
	doc := &Document{Text: text}
	switch {
	case len(text) > MaxSize:
		doc.Lines = NewLines(text[:MaxSize])
		doc.Errors = []Error{{Limit: true, Message: fmt.Sprintf(
			"this file is not checked: it is over the size limit of %d bytes, and GitHub refuses it too", MaxSize)}}
		return doc
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"):
		doc.Lines = NewLines(text)
		doc.Errors = []Error{{Message: "this file is saved as UTF-16; save it as UTF-8"}}
		return doc
	}
	doc.Lines = NewLines(text)
	p := newParser(text, Span{len(text) - len(strings.TrimPrefix(text, BOM)), len(text)})
	defer p.release()
	root := p.document(earlier)
	doc.Errors, doc.irregular = p.errors, p.irregular
	doc.link(root, p.made)
	slices.SortStableFunc(doc.Errors, func(a, b Error) int { return cmp.Compare(a.Start, b.Start) })
	return doc
}

// At returns the innermost node written at offset, which may be a key, or nil.
func (d *Document) At(offset int) *Node {
	if d.Root == nil || !d.Root.Written().Contains(offset) {
		return nil
	}
	for n := d.Root; ; {
		next := sort.Search(len(n.Items), func(i int) bool { return n.Items[i].Entry().Start > offset })
		if next == 0 || n.Alias() != "" {
			return n
		}
		switch item := n.Items[next-1]; {
		case item.Key != nil && item.Key.Written().Contains(offset):
			return item.Key
		case item.Written().Contains(offset):
			n = item
		default:
			return n
		}
	}
}

// Intact reports whether no error lies in the node's entry or between it and the next node,
// so that what the node lacks is really missing rather than lost to a broken line.
func (d *Document) Intact(n *Node) bool {
	if len(d.Errors) == 0 {
		return true
	}
	last := n
	for len(last.Items) > 0 {
		last = last.Items[len(last.Items)-1]
	}
	span := Span{n.Entry().Start, len(d.Text) + 1}
	if int(last.ID)+1 < len(d.Nodes) {
		span.End = max(d.Nodes[last.ID+1].Written().Start, n.Written().End)
	}
	i := sort.Search(len(d.Errors), func(i int) bool { return d.Errors[i].Start >= span.Start })
	return i == len(d.Errors) || d.Errors[i].Start > span.End
}

// Comment returns the span of the comment on a 0-based line, from its `#`. A `#` inside a scalar is text.
func (d *Document) Comment(line int) (Span, bool) {
	span := d.Lines.Span(line)
	for at := span.Start; at < span.End; at++ {
		if d.Text[at] != '#' || at > span.Start && !ascii.IsBlank(d.Text[at-1]) && d.Text[span.Start:at] != BOM {
			continue
		}
		n := d.At(at)
		if !n.IsScalar() || n.IsBlockScalar() && d.Lines.Line(n.Start) == line {
			return Span{at, span.End}, true
		}
		at = max(at, n.End-1)
	}
	return Span{}, false
}
