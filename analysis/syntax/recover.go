package syntax

import (
	"strconv"
	"strings"

	"workflowls/schema"
)

// yaml.v3 stops at its first error and keeps nothing. So a range that fails is split into its entries by
// indentation, each is parsed alone, and those that fail are split again, down to the line that repair.go mends.

// maxRecoveryDepth bounds how often a byte is parsed again.
const maxRecoveryDepth = 24

// largeRange is the size above which a range is split without a try.
const largeRange = 16 << 10

// document parses the parser's whole range.
func (p *parser) document(earlier *Document) *Node {
	span := Span{p.base, p.base + len(p.mask)}
	r := recovery{parser: p, earlier: earlier, known: len(p.errors)}
	large := r.splitsUntried(span)
	likelyBroken := large && earlier != nil && len(earlier.Errors) > 0
	var root, whole *Node
	if !likelyBroken {
		if root, likelyBroken = p.parseAbridged(span); root != nil {
			return root
		}
	}
	if earlier != nil {
		r.edit = changed(earlier.Text, p.text)
	}
	var err error
	if large && likelyBroken {
		root = r.block(r.firstDocument(span), 0, nil)
		whole, err = r.verdict(span)
	} else if whole, err = p.parse(span); err != nil && !isTooDeep(err) {
		root = r.block(r.firstDocument(span), 0, err)
	}
	switch {
	case err == nil:
		p.errors, p.irregular = p.errors[:r.known], false
		return whole
	case isTooDeep(err):
		p.errors = append(p.errors[:r.known], tooDeep(p.base))
		return nil
	case len(p.errors) == 0 && !p.irregular:
		p.irregular = true
		p.fail(r.blamed(span, err), reason(err))
	}
	return root
}

type recovery struct {
	*parser
	earlier *Document // may be nil
	edit    Span      // what differs, in the earlier text
	known   int       // how many errors there were before recovery
	sound   []Span    // the lines of the entries that parsed before it found any
}

// verdict is the library's on a range that was split untried. Splitting can break valid text, as the lines of a quoted
// or flow value need no indentation. The sound entries cannot cause a refusal, so the first try goes without them.
func (r *recovery) verdict(span Span) (*Node, error) {
	again := newParser(r.text, span)
	defer again.release()
	for _, lines := range r.sound {
		again.blank(lines)
	}
	if _, err := again.parse(span); err != nil {
		return nil, err
	}
	again.remask(span)
	return again.parseLikelyValid(span)
}

// entry is a key or a dash with all that belongs to it.
type entry struct {
	Span       // from the start of its first line to the end of its last
	first int  // its first character
	dash  bool // it is a list item
}

func (e entry) indent() int { return e.first - e.Start }

func isMarker(text string, line int) bool {
	return (strings.HasPrefix(text[line:], "---") || strings.HasPrefix(text[line:], "...")) && endsToken(text, line+3)
}

// firstDocument leaves out directives and markers, and reports a second document.
func (r *recovery) firstDocument(span Span) Span {
	opened := false
	for at := span.Start; at < span.End; at = afterBreak(r.text, lineEnd(r.text, at)) {
		first := skipBlanks(r.text, at)
		switch marker := isMarker(r.text, at); {
		case marker && opened:
			if r.text[at] == '-' || skipFiller(r.text, at+3) < span.End {
				r.fail(Span{at, at + 3}, errSecondDocument.Error())
			}
			return Span{span.Start, at}
		case marker:
			opened = true
			r.blank(Span{at, at + 3})
		case !opened && r.text[at] == '%':
			r.blank(Span{at, lineEnd(r.text, at)})
		case !endsToken(r.text, first) && r.text[first] != '#':
			opened = true
		}
	}
	return span
}

func (p *parser) blank(span Span) {
	m := p.masked(span)
	for i, c := range m {
		if !isBreak(c) {
			m[i] = ' '
		}
	}
}

// within returns the node in a range of whole lines, broken or not.
func (r *recovery) within(span Span, depth int) *Node {
	if span.Len() == 0 {
		return nil
	}
	if r.splitsUntried(span) {
		return r.block(span, depth+1, nil)
	}
	n, err := r.parse(span)
	if err != nil {
		return r.block(span, depth+1, err)
	}
	return n
}

// splitsUntried reports whether a range is a block collection so large that a try would likely fail at a high cost.
func (r *recovery) splitsUntried(span Span) bool {
	if span.Len() <= largeRange {
		return false
	}
	head := view(r.masked(Span{span.Start, span.Start + largeRange}))
	lines := r.contentLines(Span{0, lineEnd(head, skipFiller(head, 0))}.Shift(span.Start))
	return len(lines) > 0 && r.startsEntry(lines[0])
}

// block builds the node of a range that failed to parse with cause.
func (r *recovery) block(span Span, depth int, cause error) *Node {
	if depth > maxRecoveryDepth {
		r.fail(r.blamed(span, cause), reason(cause))
		return nil
	}
	entries, level := r.split(span)
	if len(entries) == 0 {
		return nil
	}
	if e := entries[0]; len(entries) == 1 && !e.dash && r.colon(e) < 0 && !r.looksLikeKey(e) {
		value, _ := r.value(e, e.first, cause)
		return value
	}
	n := r.newNode()
	n.Kind, n.Style, n.Start = schema.Object, Block, entries[0].first
	if entries[0].dash {
		n.Kind = schema.Array
	}
	for i, e := range entries {
		if len(r.errors) > MaxErrors {
			break
		}
		head := Span{e.first, lineEnd(r.text, e.first)}
		switch {
		case e.dash && n.IsMap():
			r.fail(head, "this list item stands among the keys of a mapping; check its indentation")
			continue
		case !e.dash && n.IsList():
			r.fail(head, "this line stands among the items of a list: start it with `- `, or indent it under the item above")
			continue
		case e.indent() != level:
			r.fail(head, "this line is indented by "+strconv.Itoa(e.indent())+", and the entries beside it by "+strconv.Itoa(level))
		}
		lines := Span{e.Start, span.End}
		if i+1 < len(entries) {
			lines.End = entries[i+1].Start
		}
		n.Items = append(n.Items, r.items(e, lines, n.Kind, depth)...)
	}
	if len(n.Items) == 0 {
		return nil
	}
	n.End = n.Items[len(n.Items)-1].Entry().End
	return n
}

// items returns what an entry adds to its collection: one item, or more where lines are indented too far.
// lines adds the blank and comment lines below it, which may belong to a block scalar.
func (r *recovery) items(e entry, lines Span, kind schema.Kinds, depth int) []*Node {
	if e.Len() > largeRange && !e.dash && r.awaitsValue(e) {
		return r.pair(e, lines.End, depth, nil)
	}
	if item := r.untouched(e, lines); item != nil {
		r.accept(lines)
		return []*Node{item}
	}
	part, err := r.parse(lines)
	switch {
	case err == nil && part != nil && part.Kind == kind && part.Style == Block:
		r.accept(lines)
		return part.Items
	case !e.dash:
		return r.pair(e, lines.End, depth, err)
	}
	r.blank(Span{e.first, e.first + 1})
	if item := r.within(lines, depth); item != nil {
		return []*Node{item}
	}
	return []*Node{r.empty(e.first + 1)}
}

func (r *recovery) accept(lines Span) {
	if len(r.errors) == r.known && !r.irregular {
		r.sound = append(r.sound, lines)
	}
}

// split cuts a range into entries, and returns the indentation that they ought to share.
func (r *recovery) split(span Span) (entries []entry, level int) {
	lines := r.contentLines(span)
	if len(lines) == 0 {
		return nil, 0
	}
	level = levelOf(lines)
	for _, line := range lines {
		c := r.mask[line.first-r.base]
		last := len(entries) - 1
		switch {
		case c == '\t' && (last < 0 || line.indent() <= level):
			r.fail(Span{line.first, skipBlanks(r.text, line.first)}, "YAML does not allow tabs as indentation; use spaces")
			r.blank(line.Span)
		case last >= 0 && (line.indent() > max(level, entries[last].indent()) || c == ']' || c == '}' ||
			line.dash && !entries[last].dash && line.indent() == entries[last].indent() && r.awaitsValue(entries[last])):
			entries[last].End = line.End
		default:
			entries = append(entries, line)
		}
	}
	return entries, level
}

// contentLines returns the lines that are neither empty nor comments, each as an entry of its own.
func (r *recovery) contentLines(span Span) (lines []entry) {
	m := view(r.mask[:span.End-r.base])
	for at := span.Start - r.base; at < len(m); {
		first, end := skipSpaces(m, at), lineEnd(m, at)
		if first < end && m[first] != '#' {
			lines = append(lines, entry{Span{at, end}.Shift(r.base), first + r.base, m[first] == '-' && endsToken(m, first+1)})
		}
		at = afterBreak(m, end)
	}
	return lines
}

// levelOf takes the first line's indentation, unless it stands alone against several shallower lines.
func levelOf(lines []entry) int {
	first, shallower := lines[0].indent(), -1
	for _, line := range lines[1:] {
		switch indent := line.indent(); {
		case indent == first && shallower < 0:
			return first
		case indent == shallower:
			return shallower
		case indent < first && shallower < 0:
			shallower = indent
		}
	}
	return first
}

func (r *recovery) empty(at int) *Node {
	n := r.newNode()
	n.Kind, n.Span, n.Broken = schema.Null, Span{at, at}, true
	return n
}

// reason returns the library's complaint without its prefix and line.
func reason(err error) string {
	_, message := complaint(err)
	return "this is not valid YAML: " + message
}

func complaint(err error) (line int, message string) {
	if err == nil {
		return 0, "expected `key: value`"
	}
	message = strings.TrimPrefix(err.Error(), "yaml: ")
	if rest, ok := strings.CutPrefix(message, "line "); ok {
		number, text, _ := strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
		return line - 1, text
	}
	return 0, message
}

// blamed returns the line of a range that the library's complaint names.
func (r *recovery) blamed(span Span, err error) Span {
	line, _ := complaint(err)
	lines := NewLines(span.In(r.text))
	found := lines.Span(min(line, lines.Count()-1)).Shift(span.Start)
	return Span{skipBlanks(r.text[:found.End], found.Start), found.End}
}
