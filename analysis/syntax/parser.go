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
	mask      []byte // the range as yaml.v3 sees it
	abridged  []byte
	starts    []int
	omissions []omission
	open      []*Node // the items so far of the collections that are being converted
	out       []byte  // the text that is being decoded
	pieces    []piece // and its map
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// newParser returns a parser for a span of text. Call release when done.
func newParser(text string, span Span) *parser {
	p := &parser{text: text, base: span.Start, scratch: scratches.Get().(*scratch)}
	p.remask(span)
	return p
}

func (p *parser) remask(span Span) {
	p.mask = append(p.mask[:0], span.In(p.text)...)
	p.applyMask()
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

// parseLikelyValid is parse, and quicker unless it fails.
func (p *parser) parseLikelyValid(span Span) (*Node, error) {
	if n, _ := p.parseAbridged(span); n != nil {
		return n, nil
	}
	return p.parse(span)
}

// parseAs is parse with the range respelled as source, which may have closing marks added at its end.
func (p *parser) parseAs(span Span, source []byte) (*Node, error) {
	root, skipped, err := decode(source, nil)
	if err != nil && lacksAnchor(err) {
		root, skipped, err = decode(source, anchorsFor(source))
	}
	if err != nil || root == nil {
		return nil, err
	}
	c := p.converter(span, NewLines(view(source)), size(root))
	c.skipped = skipped
	return c.node(root, -1, 0), nil
}

// parseAbridged is a quicker parse. Its node is nil unless it is certainly the same.
// If the library refuses the abridged text, it will most likely refuse the whole too.
func (p *parser) parseAbridged(span Span) (n *Node, refused bool) {
	source := view(p.masked(span))
	p.abridge(source)
	root, _, err := decode(p.abridged, nil)
	if root == nil {
		return nil, err != nil && !lacksAnchor(err) && !isTooDeep(err)
	}
	count := size(root)
	for _, o := range p.omissions {
		if o.follows {
			count += 1 + min(o.key.Len(), 1)
		}
	}
	c := p.converter(span, Lines{source, p.starts}, count)
	c.omitted = p.omissions
	if n := c.node(root, -1, 0); len(c.omitted) == 0 && !c.misled {
		return n, false
	}
	return nil, false
}

func lacksAnchor(err error) bool { return strings.Contains(err.Error(), "unknown anchor") }
func isTooDeep(err error) bool   { return strings.Contains(err.Error(), "exceeded max depth") }

func (p *parser) converter(span Span, lines Lines, count int) *converter {
	p.made, p.nodes, p.items = p.made+count, make([]Node, count), make([]*Node, count*2/3)
	return &converter{parser: p, source: lines.text, span: span, lines: lines}
}

// view returns bytes as a string, which must not outlive their next change.
func view(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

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
		if end := ascii.NameEnd(view(rest), 0); end > 0 {
			preamble = append(append(append(preamble, '&'), rest[:end]...), " 0, "...)
		}
	}
	if first := skipFiller(view(source), 0); bytes.HasPrefix(source[first:], []byte("---")) {
		return append(preamble, "]\n"...)
	}
	return append(preamble, "]\n---\n"...)
}
