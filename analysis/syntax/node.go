package syntax

import (
	"sort"
	"strings"

	"workflowls/schema"
)

// Style is how a node is written.
type Style uint8

// The styles of scalars, then of collections.
const (
	Plain Style = iota
	SingleQuoted
	DoubleQuoted
	Literal // |
	Folded  // >
	Block
	Flow
)

// Node is a scalar, a list or a mapping. Its query methods accept a nil node, so lookups chain.
//
// An alias is replaced by a copy of its anchor's node, as GitHub does. The copy keeps the spans of the
// original, so every node has one parent and a finding lands on the text that causes it.
type Node struct {
	Span          // the content, with its quotes or block header, without anchor or tag
	Text   string // a scalar's decoded text
	Items  []*Node
	Key    *Node // set on the items of a mapping
	Value  *Node // set on a key
	Parent *Node // the enclosing collection, also for a key
	ID     int32
	Kind   schema.Kinds // exactly one, typed as GitHub does
	Style  Style
	Broken bool // recovery made this node from a line with an error
	Copied bool // part of an alias's expansion
	marks  *marks
	pieces *[]piece // nil where Text stands unchanged in the source; a pointer keeps the node small
}

// marks are the rare properties of a node.
type marks struct {
	anchor, tag, alias string
	anchorAt, tagAt    int  // offsets of `&` and `!`, from written.Start
	written            Span // the node with its marks, or the alias
}

// piece maps the text from at, up to the next piece, to source offsets counted from the node's start.
type piece struct{ at, from, to int32 }

// IsMap reports whether the node is a mapping.
func (n *Node) IsMap() bool { return n != nil && n.Kind == schema.Object }

// IsList reports whether the node is a list.
func (n *Node) IsList() bool { return n != nil && n.Kind == schema.Array }

// IsScalar reports whether the node is a string, number, boolean or null.
func (n *Node) IsScalar() bool { return n != nil && n.Kind.Has(schema.Scalar) }

// IsBlockScalar reports whether the node is written with `|` or `>`.
func (n *Node) IsBlockScalar() bool { return n != nil && (n.Style == Literal || n.Style == Folded) }

// IsTrue reports whether the node is the boolean true.
func (n *Node) IsTrue() bool { return n != nil && n.Kind == schema.Bool && len(n.Text) == len("true") }

// String returns a scalar's text; it is empty for null, a collection and nil.
func (n *Node) String() string {
	if n == nil || n.Kind == schema.Null {
		return ""
	}
	return n.Text
}

// Name returns the text of the key under which the node stands.
func (n *Node) Name() string {
	if n == nil || n.Key == nil {
		return ""
	}
	return n.Key.Text
}

// Entries returns the values of a mapping, each with its Key; nil for any other node.
func (n *Node) Entries() []*Node {
	if !n.IsMap() {
		return nil
	}
	return n.Items
}

// List returns the items of a list, or a scalar other than null as a list of one.
func (n *Node) List() []*Node {
	switch {
	case n.IsList():
		return n.Items
	case n.IsScalar() && n.Kind != schema.Null:
		return []*Node{n}
	}
	return nil
}

// Get returns the value of a mapping's key, spelled exactly so, or nil.
func (n *Node) Get(key string) *Node {
	for _, item := range n.Entries() {
		if item.Key.Text == key {
			return item
		}
	}
	return nil
}

// Find is Get for the names that users choose, which ignore case.
func (n *Node) Find(name string) *Node {
	for _, item := range n.Entries() {
		if strings.EqualFold(item.Key.Text, name) {
			return item
		}
	}
	return nil
}

// Within reports whether the node is ancestor or lies below it.
func (n *Node) Within(ancestor *Node) bool {
	for ; n != nil; n = n.Parent {
		if n == ancestor {
			return true
		}
	}
	return false
}

// Alias returns the anchor's name where the node is written as an alias.
func (n *Node) Alias() string {
	if n == nil || n.marks == nil {
		return ""
	}
	return n.marks.alias
}

// Tag returns the tag written before the node, in its short form such as `!!str`, and its span.
func (n *Node) Tag() (string, Span) {
	if n.marks == nil || n.marks.tag == "" {
		return "", Span{}
	}
	start := n.marks.written.Start + n.marks.tagAt
	span := Span{start, start + len(n.marks.tag)}
	if name, ok := strings.CutPrefix(n.marks.tag, "!<tag:yaml.org,2002:"); ok {
		return "!!" + strings.TrimSuffix(name, ">"), span
	}
	return n.marks.tag, span
}

// Written returns the text that stands for the node at its place: with anchor and tag, or the alias.
func (n *Node) Written() Span {
	if n.marks != nil {
		return n.marks.written
	}
	return n.Span
}

// Entry returns the node as written, with its key if it has one.
func (n *Node) Entry() Span {
	if n.Key == nil {
		return n.Written()
	}
	return Span{n.Key.Written().Start, max(n.Key.Written().End, n.Written().End)}
}

// Head returns a short span to mark the node by: a one-line scalar itself, else its key or its first part.
func (n *Node) Head() Span {
	switch {
	case n.IsScalar() && n.Len() > 0 && !n.IsBlockScalar():
		return n.Span
	case n.Key != nil:
		return n.Key.Span
	case n.Style != Block || len(n.Items) == 0:
		return n.Span
	case n.IsMap():
		return n.Items[0].Key.Span
	}
	return n.Items[0].Head()
}

// Content returns the source span of a scalar's whole text, inside its quotes.
func (n *Node) Content() Span { return n.Source(Span{0, len(n.Text)}) }

// Source maps a range of a scalar's Text to the characters that spell it in the file.
func (n *Node) Source(in Span) Span {
	in = Span{min(in.Start, len(n.Text)), min(in.End, len(n.Text))}
	if n.pieces == nil {
		return in.Shift(n.textStart())
	}
	if in.Len() <= 0 {
		at := n.sourceOffset(in.Start, in.Start == len(n.Text))
		return Span{at, at}
	}
	return Span{n.sourceOffset(in.Start, false), n.sourceOffset(in.End, true)}
}

// Index maps an offset in the file to the nearest offset in a scalar's Text.
func (n *Node) Index(offset int) int {
	if n.pieces == nil {
		return min(max(offset-n.textStart(), 0), len(n.Text))
	}
	offset -= n.Start
	pieces := *n.pieces
	i := sort.Search(len(pieces), func(i int) bool { return int(pieces[i].from) > offset }) - 1
	if i < 0 {
		return 0
	}
	return min(int(pieces[i].at)+offset-int(pieces[i].from), n.pieceEnd(i))
}

func (n *Node) textStart() int {
	if n.Style == Plain || n.Len() == 0 {
		return n.Start
	}
	return n.Start + 1
}

// sourceOffset maps the start of the byte at index, or the end of the byte before it.
func (n *Node) sourceOffset(index int, end bool) int {
	probe := index
	if end {
		probe--
	}
	pieces := *n.pieces
	i := max(0, sort.Search(len(pieces), func(i int) bool { return int(pieces[i].at) > probe })-1)
	p := pieces[i]
	switch {
	case n.pieceEnd(i)-int(p.at) == int(p.to-p.from):
		return n.Start + int(p.from) + index - int(p.at)
	case end:
		return n.Start + int(p.to)
	}
	return n.Start + int(p.from)
}

func (n *Node) pieceEnd(i int) int {
	if pieces := *n.pieces; i+1 < len(pieces) {
		return int(pieces[i+1].at)
	}
	return len(n.Text)
}
