// Package complete suggests what to write at an offset, and tells which argument of a function is being written.
//
// It never parses again. The text before the cursor says where that is (cursor.go), which holds on a half-typed
// line too; the file's model says what may stand there (place.go); the other files each list one sort of item.
package complete

import (
	"cmp"
	"slices"
	"strings"

	"workflowls/analysis/ide/rich"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

// List holds the items that match what is typed, the likeliest first.
type List struct {
	Items      []Item
	Incomplete bool // other typed text would bring other items
}

// Item is one suggestion.
type Item struct {
	Label       string // the bare name
	Detail      string
	Kind        Kind
	Deprecated  bool
	Doc         func() rich.Text // may be nil
	syntax.Span                  // what Insert replaces: it lies on one line, and touches the cursor
	Insert      Snippet
	Filter      string // what the replaced text is matched against, if not the label

	rank int
}

// Kind picks an item's icon.
type Kind uint8

// The kinds of item.
const (
	Key Kind = iota
	Value
	Name // chosen by the user, or by an action's author
	Context
	Function
	Event
	Callee
	Template
)

// maxItems keeps replies small. Typing more brings the rest.
const maxItems = 120

// At returns the suggestions for a cursor.
func At(view *workspace.View, offset int) List {
	r := &request{View: view, offset: offset, limit: maxItems, seen: map[string]bool{}}
	if comment, ok := view.Comment(view.Lines.Line(offset)); ok && offset > comment.Start || len(view.Text) > syntax.MaxSize {
		return List{}
	}
	if x := expressionAt(view, offset); x != nil {
		r.expression(x)
	} else if site := view.Site(view.At(offset)); site.Role() == schema.ScriptRole {
		r.variables(site)
	} else if c := readCursor(view.Document, offset); c != nil {
		r.yaml(c)
	}
	slices.SortStableFunc(r.Items, func(a, b Item) int { return cmp.Compare(a.rank, b.rank) })
	if len(r.Items) > r.limit {
		r.Items, r.Incomplete = r.Items[:r.limit], true
	}
	return r.List
}

// request gathers the items for one cursor.
type request struct {
	*workspace.View
	List
	offset int
	word   syntax.Span // what items replace, unless they say otherwise
	limit  int
	asGood [scattered + 1]int // for each rank, the number of items that match at least so well
	seen   map[string]bool    // labels in lower case: offered already, or not wanted
}

// typed returns the part of the word that stands before the cursor.
func (r *request) typed() string { return r.Text[r.word.Start:r.offset] }

// skip keeps a label from being offered.
func (r *request) skip(label string) { r.seen[strings.ToLower(label)] = true }

// wants reports whether an item with this label would be offered, for those that are costly to make.
func (r *request) wants(label string) bool {
	if rank, ok := match(label, r.typed()); !ok || r.asGood[rank] >= r.limit {
		r.Incomplete = true
		return false
	}
	return label != "" && !strings.ContainsAny(label, "\r\n") && !r.seen[strings.ToLower(label)]
}

// add offers an item, unless its label was offered before or does not match.
func (r *request) add(item Item) {
	if !r.wants(item.Label) {
		return
	}
	r.skip(item.Label)
	if item.Span == (syntax.Span{}) {
		item.Span = r.word
	}
	if item.rank, _ = match(item.Label, r.typed()); item.Deprecated {
		item.rank += scattered
	}
	for rank := item.rank; rank < len(r.asGood); rank++ {
		r.asGood[rank]++
	}
	r.Items = append(r.Items, item)
}

// How well a label matches, the best first.
const (
	atStart = iota
	atWord
	scattered
)

// match finds the typed letters in a label, in order and case ignored, the first at the start of one of its words.
func match(label, typed string) (rank int, ok bool) {
	if typed == "" {
		return atStart, true
	}
	for i := 0; i+len(typed) <= len(label); i++ {
		switch {
		case label[i]|0x20 != typed[0]|0x20 || i > 0 && !startsWord(label[i-1], label[i]):
		case strings.EqualFold(label[i:i+len(typed)], typed):
			return min(i, atWord), true
		case !ok:
			ok = inOrder(label[i:], typed)
		}
	}
	return scattered, ok
}

func startsWord(before, c byte) bool {
	return strings.IndexByte("-_/. ", before) >= 0 || 'a' <= before && before <= 'z' && 'A' <= c && c <= 'Z'
}

func inOrder(label, typed string) bool {
	for i := 0; i < len(label) && typed != ""; i++ {
		if label[i]|0x20 == typed[0]|0x20 {
			typed = typed[1:]
		}
	}
	return typed == ""
}

// prose is the documentation that one of the schema's sentences makes.
func prose(doc string) func() rich.Text {
	return func() rich.Text { return rich.Text{}.Say(rich.Prose(doc)) }
}
