package syntax

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"sync"
	"unsafe"

	"gopkg.in/yaml.v3"

	"workflowls/internal/ascii"
	"workflowls/schema"
)

// parser turns one range of a text into nodes whose aliases are not yet expanded.
type parser struct {
	text      string
	base      int // where the range starts
	errors    []Error
	made      int  // nodes so far
	irregular bool // see Document
	arena
	*scratch
}

// scratch is the memory that a parser needs only while it runs.
type scratch struct {
	mask     []byte // the range as yaml.v3 sees it
	abridged []byte
	out      []byte  // the text that is being decoded
	pieces   []piece // and its map
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// newParser returns a parser for a span of text. Call release when done.
func newParser(text string, span Span) *parser {
	p := &parser{text: text, base: span.Start, scratch: scratches.Get().(*scratch)}
	p.mask = append(p.mask[:0], span.In(text)...)
	p.applyMask()
	return p
}

func (p *parser) release() { scratches.Put(p.scratch) }

func (p *parser) fail(span Span, message string) {
	switch {
	case len(p.errors) < MaxErrors:
		p.errors = append(p.errors, Error{Span: span, Message: message})
	case len(p.errors) == MaxErrors:
		p.errors = append(p.errors, Error{span, "the rest is not checked: this file is over the limit of 2000 YAML errors", true})
	}
}

func (p *parser) masked(span Span) []byte { return p.mask[span.Start-p.base : span.End-p.base] }

var errSecondDocument = errors.New("a workflow or action file holds exactly one YAML document")

// parse reads a range, which starts a line, as one valid document. Without content, the node is nil.
func (p *parser) parse(span Span) (*Node, error) { return p.parseAs(span, p.masked(span)) }

// parseAs is parse with the range respelled as source, which may have closing marks added at its end.
func (p *parser) parseAs(span Span, source []byte) (*Node, error) {
	root, skipped, err := decode(source, nil)
	if err != nil && strings.Contains(err.Error(), "unknown anchor") {
		root, skipped, err = decode(source, anchorsFor(source))
	}
	if err != nil || root == nil {
		return nil, err
	}
	c := p.converter(span, source, root)
	c.skipped = skipped
	return c.node(root, -1, 0), nil
}

// parseAbridged is a quicker parse for a whole file. Its node is nil unless it is certainly the same.
func (p *parser) parseAbridged(span Span) (*Node, error) {
	var headers []int
	p.abridged, headers = abridge(p.mask, p.abridged[:0])
	root, _, err := decode(p.abridged, nil)
	if err != nil && !strings.Contains(err.Error(), "unknown anchor") {
		return nil, err
	}
	if root == nil {
		return nil, nil
	}
	c := p.converter(span, p.mask, root)
	c.unconfirmed = headers
	if n := c.node(root, -1, 0); len(c.unconfirmed) == 0 && !c.misled {
		return n, nil
	}
	return nil, nil
}

func (p *parser) converter(span Span, source []byte, root *yaml.Node) *converter {
	count := size(root)
	p.made, p.nodes, p.items = p.made+count, make([]Node, count), make([]*Node, count*2/3)
	view := unsafe.String(unsafe.SliceData(source), len(source))
	return &converter{parser: p, source: view, span: span, lines: NewLines(view)}
}

func size(y *yaml.Node) int {
	count := 1
	for _, child := range y.Content {
		count += size(child)
	}
	return count
}

// decode runs the library on source, after a preamble document. It returns the preamble's line count too.
func decode(source, preamble []byte) (*yaml.Node, int, error) {
	var document, extra yaml.Node
	decoder := yaml.NewDecoder(io.MultiReader(bytes.NewReader(preamble), bytes.NewReader(source)))
	if preamble != nil {
		if err := decoder.Decode(&extra); err != nil {
			return nil, 0, err
		}
	}
	switch err := decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		return nil, 0, nil
	case err != nil:
		return nil, 0, err
	}
	switch err := decoder.Decode(&extra); {
	case err == nil:
		return nil, 0, errSecondDocument
	case !errors.Is(err, io.EOF):
		return nil, 0, err
	}
	return document.Content[0], bytes.Count(preamble, []byte("\n")), nil
}

// anchorsFor returns a document that defines every name that source might use as an alias. The library
// keeps anchors from one document to the next, so a part of a file then parses alone; link judges the aliases.
func anchorsFor(source []byte) []byte {
	preamble := []byte("[")
	for _, rest := range bytes.Split(source, []byte("*"))[1:] {
		end := 0
		for end < len(rest) && ascii.IsNameByte(rest[end]) {
			end++
		}
		if end > 0 {
			preamble = append(append(append(preamble, '&'), rest[:end]...), " 0, "...)
		}
	}
	if first := skipFiller(source, 0); bytes.HasPrefix(source[first:], []byte("---")) {
		return append(preamble, "]\n"...)
	}
	return append(preamble, "]\n---\n"...)
}

// converter gives the library's nodes their spans. Its offsets count from the start of source.
type converter struct {
	*parser
	source  string
	span    Span
	lines   Lines
	skipped int // lines of preamble

	unconfirmed []int // the headers of the abridged block scalars that have not been met yet
	misled      bool
}

// node converts y, whose enclosing block collection stands at column indent and whose forerunner ends at after.
func (c *converter) node(y *yaml.Node, indent, after int) *Node {
	n := c.newNode()
	start := min(c.lines.Start(y.Line-1-c.skipped)+y.Column-1, len(c.source))
	at, marksEnd := c.marks(n, y, start)
	switch {
	case y.Kind == yaml.AliasNode:
		n.Kind, n.Span = schema.Null, c.inText(at, c.nameEnd(at+1))
		n.marks = &marks{alias: strings.Clone(c.text[n.Start+1 : n.End])}
	case y.Kind != yaml.ScalarNode:
		c.collection(n, y, at, indent)
	case y.Value == "" && y.Style&^yaml.TaggedStyle == 0:
		// An empty value stands just after its mark, colon or dash; lacking those, after its key.
		if n.marks == nil && (start == 0 || c.source[start-1] != ':' && c.source[start-1] != '-') {
			marksEnd = after
		}
		n.Kind, n.Span = schema.Null, c.inText(marksEnd, marksEnd)
	default:
		c.scalar(n, y, at, indent)
		c.confirm(n, at, y.Value)
	}
	if n.marks != nil {
		n.marks.written = Span{c.span.Start + start, n.End}
		if tag, _ := n.Tag(); tag == "!!str" && n.IsScalar() {
			n.Kind = schema.String
		}
	}
	return n
}

// inText moves a range of the source into the text, leaving out any closing marks that recovery added.
func (c *converter) inText(start, end int) Span {
	return Span{min(c.span.Start+start, c.span.End), min(c.span.Start+end, c.span.End)}
}

// marks reads a node's anchor and tag. It returns where the content starts and where the marks end.
func (c *converter) marks(n *Node, y *yaml.Node, start int) (at, end int) {
	anchored := y.Anchor != ""
	tagged := y.Style&yaml.TaggedStyle != 0 || y.Kind == yaml.ScalarNode // the library drops a bare `!`
	for at, end = start, start; at < len(c.source); at = skipFiller(c.source, end) {
		isAnchor := anchored && c.source[at] == '&'
		if !isAnchor && (!tagged || c.source[at] != '!' || y.Value == "" && y.Style == 0 && at > start) {
			break
		}
		if n.marks == nil {
			n.marks = &marks{}
		}
		if isAnchor {
			end, anchored = c.nameEnd(at+1), false
			n.marks.anchor, n.marks.anchorAt = strings.Clone(c.inText(at+1, end).In(c.text)), at-start
			continue
		}
		for end, tagged = at, false; !endsToken(c.source, end); {
			end++
		}
		n.marks.tag, n.marks.tagAt = strings.Clone(c.inText(at, end).In(c.text)), at-start
	}
	return at, end
}

func (c *converter) nameEnd(at int) int {
	for at < len(c.source) && ascii.IsNameByte(c.source[at]) {
		at++
	}
	return at
}

func (c *converter) collection(n *Node, y *yaml.Node, at, indent int) {
	n.Kind, n.Style = schema.Array, Block
	if y.Style&yaml.FlowStyle != 0 {
		n.Style = Flow
	} else {
		indent = at - c.lines.Start(c.lines.Line(at))
	}
	end := at + 1
	next := func(y *yaml.Node) *Node {
		item := c.node(y, indent, end)
		end = item.Written().End - c.span.Start
		return item
	}
	if y.Kind == yaml.MappingNode {
		n.Kind, n.Items = schema.Object, c.newItems(len(y.Content)/2)
		for i := range n.Items {
			key := next(y.Content[2*i])
			n.Items[i] = next(y.Content[2*i+1])
			n.Items[i].Key = key
		}
	} else {
		n.Items = c.newItems(len(y.Content))
		for i := range n.Items {
			n.Items[i] = next(y.Content[i])
		}
	}
	// The pair in `[a: b]` is a flow mapping without braces.
	if bare := len(n.Items) > 0 && (n.Items[0].Entry().Start == c.span.Start+at || c.source[at] == '?'); n.Style == Flow && !bare {
		for end = skipFiller(c.source, end); end < len(c.source) && (c.source[end] == ',' || c.source[end] == ':'); {
			end = skipFiller(c.source, end+1)
		}
		end++
	}
	n.Span = c.inText(at, end)
}

func (c *converter) scalar(n *Node, y *yaml.Node, at, indent int) {
	n.Start = c.inText(at, at).Start
	text := c.text[:c.span.End]
	switch {
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && n.Start < len(text):
		c.decodeQuoted(n, text)
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		c.decodeBlock(n, text, indent)
	case strings.HasPrefix(c.source[at:], y.Value):
		n.Span = c.inText(at, at+len(y.Value))
		n.Text = n.In(text)
		n.Kind = KindOf(n.Text)
	default:
		// Folding changes only white space, so the other bytes lead to the end.
		for i := range len(y.Value) {
			if !isSpace(y.Value[i]) {
				for at < len(c.source) && isSpace(c.source[at]) {
					at++
				}
				at++
			}
		}
		c.decodePlain(n, text[:c.inText(at, at).End])
	}
}

// arena hands out nodes in batches, which spares the collector most of its work.
type arena struct {
	nodes []Node
	items []*Node
	batch int
}

func (a *arena) newNode() *Node {
	if len(a.nodes) == 0 {
		a.batch = min(max(2*a.batch, 16), 128)
		a.nodes = make([]Node, a.batch)
	}
	n := &a.nodes[0]
	a.nodes = a.nodes[1:]
	return n
}

func (a *arena) newItems(count int) []*Node {
	if len(a.items) < count {
		a.items = make([]*Node, max(count, a.batch))
	}
	items := a.items[:count:count]
	a.items = a.items[count:]
	return items
}
