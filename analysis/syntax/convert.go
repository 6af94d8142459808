package syntax

import (
	"strings"

	"gopkg.in/yaml.v3"

	"workflowls/internal/ascii"
	"workflowls/schema"
)

// converter gives the library's nodes their spans. Its offsets count from the start of source.
type converter struct {
	*parser
	source  string
	span    Span
	lines   Lines
	skipped int // lines of preamble

	omitted []omission // those that have not been restored yet
	misled  bool       // if the text was abridged, the result may be wrong
}

// node converts y, whose enclosing block collection stands at column indent and whose forerunner ends at after.
func (c *converter) node(y *yaml.Node, indent, after int) *Node {
	n := c.newNode()
	start := min(c.lines.Start(y.Line-1-c.skipped)+y.Column-1, len(c.source))
	at, marksEnd := c.marks(n, y, start)
	switch {
	case y.Kind == yaml.AliasNode:
		n.Kind, n.Span = schema.Null, c.inText(at, ascii.NameEnd(c.source, at+1))
		n.marks = &marks{alias: strings.Clone(c.text[n.Start+1 : n.End])}
	case y.Kind != yaml.ScalarNode:
		c.collection(n, y, at, indent)
	case y.Value == "" && y.Style&^yaml.TaggedStyle == 0:
		// An empty value stands just after its mark, colon or dash; lacking those, after its key.
		if n.marks == nil && (start == 0 || start < after || c.source[start-1] != ':' && c.source[start-1] != '-') {
			marksEnd = after
		}
		n.Kind, n.Span = schema.Null, c.inText(marksEnd, marksEnd)
	default:
		c.scalar(n, y, at, indent)
		c.misled = c.misled || mayHoldOmitted(n, c.text)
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
			end, anchored = ascii.NameEnd(c.source, at+1), false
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

func (c *converter) collection(n *Node, y *yaml.Node, at, indent int) {
	n.Kind, n.Style = schema.Array, Block
	if y.Style&yaml.FlowStyle != 0 {
		n.Style = Flow
	} else {
		indent = at - c.lines.Start(c.lines.Line(at))
	}
	if y.Kind == yaml.MappingNode {
		n.Kind = schema.Object
	}
	end, outer := at+1, len(c.open)
	for rest := y.Content; len(rest) > 0; rest = rest[1:] {
		var key *Node
		if n.IsMap() {
			key, rest = c.node(rest[0], indent, end), rest[1:]
			end = key.Written().End - c.span.Start
		}
		item := c.node(rest[0], indent, end)
		if item.Key, c.open = key, append(c.open, item); n.Style == Block {
			c.restore(item, indent)
		}
		end = c.open[len(c.open)-1].Written().End - c.span.Start
	}
	n.Items = c.newItems(len(c.open) - outer)
	copy(n.Items, c.open[outer:])
	clear(c.open[outer:])
	c.open = c.open[:outer]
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
		n.setPlain(c.inText(at, at+len(y.Value)), text)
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
