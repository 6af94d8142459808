package navigate

import (
	"fmt"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
	"workflowls/internal/ascii"
)

// anchorAt returns the anchor that `&name` or `*name` at offset stands for, and the span of that name.
func anchorAt(v *workspace.View, offset int) (*syntax.Anchor, syntax.Span) {
	for _, anchor := range v.Anchors {
		for _, span := range anchorSpans(anchor) {
			if span.Start-1 <= offset && offset <= span.End {
				return anchor, span
			}
		}
	}
	return nil, syntax.Span{}
}

func anchorSpans(anchor *syntax.Anchor) []syntax.Span {
	return append([]syntax.Span{anchor.Span}, anchor.Aliases...)
}

func anchorObstacle(v *workspace.View, anchor *syntax.Anchor) error {
	if len(v.Errors) == 0 {
		return nil
	}
	known := map[int]bool{}
	for _, other := range v.Anchors {
		for _, span := range anchorSpans(other) {
			known[span.Start] = true
		}
	}
	for at := range words(v.Text, anchor.Name) {
		if strings.HasSuffix(v.Text[:at], "*") && !known[at] && isUnread(v, at) {
			return refuse(BrokenLine, v, at, "a line with an error may hold an alias of this anchor")
		}
	}
	return nil
}

func renameAnchor(v *workspace.View, anchor *syntax.Anchor, name string) ([]Change, error) {
	if name = strings.TrimLeft(name, "&*"); name == "" || strings.ContainsFunc(name, func(r rune) bool { return r > 'z' || !ascii.IsNameByte(byte(r)) }) {
		return nil, &Refusal{InvalidName, "an anchor's name holds only letters, digits, `-` and `_`"}
	}
	if err := anchorObstacle(v, anchor); err != nil {
		return nil, err
	}
	// An alias means the nearest anchor above it, so a name can serve twice if the two stretches do not overlap.
	for _, other := range v.Anchors {
		if other != anchor && other.Name == name && stretch(other).Overlaps(stretch(anchor)) {
			return nil, refuse(Collision, v, other.Start, fmt.Sprintf("the anchor &%s already exists", name))
		}
	}
	for _, n := range v.Nodes {
		if n.Broken && n.Alias() == name && name != anchor.Name && n.Written().Start > anchor.Start {
			return nil, refuse(Capture, v, n.Written().Start, fmt.Sprintf("the alias *%s would come to mean this anchor", name))
		}
	}
	change := Change{Path: v.Path}
	for _, span := range anchorSpans(anchor) {
		change.Edits = append(change.Edits, edit.Edit{Span: span, Text: name})
	}
	return []Change{change}, nil
}

// stretch runs from an anchor to its last alias.
func stretch(anchor *syntax.Anchor) syntax.Span {
	spans := anchorSpans(anchor)
	return syntax.Span{Start: anchor.Start, End: spans[len(spans)-1].End}
}
