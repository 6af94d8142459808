package shellcheck

import (
	"slices"
	"strings"
	"unicode/utf8"

	"workflowls/analysis/syntax"
)

// Finding is one of shellcheck's comments.
type Finding struct {
	syntax.Span
	Code    int    // 2086 for SC2086
	Level   string // error, warning, info or style
	Message string
	Fix     []Replacement // in text order
}

// Replacement is one part of a fix.
type Replacement struct {
	syntax.Span
	Text string
}

// region is a range in shellcheck's json1 format: lines and code points, from 1.
type region struct{ Line, Column, EndLine, EndColumn int }

type comment struct {
	region
	File, Level, Message string
	Code                 int
	Fix                  struct {
		Replacements []struct {
			region
			Replacement string
		}
	}
}

// input is a script as shellcheck sees it: each byte of a hole is a `_`, so all offsets hold.
type input struct {
	Script
	masked string
	lines  []int // where each starts; only a line feed ends one
}

func newInput(s Script) *input {
	masked := []byte(s.Text)
	for _, hole := range s.Holes {
		copy(masked[hole.Start:], strings.Repeat("_", hole.Len()))
	}
	in := &input{Script: s, masked: string(masked), lines: []int{0}}
	for i, b := range masked {
		if b == '\n' {
			in.lines = append(in.lines, i+1)
		}
	}
	return in
}

func (in *input) offset(line, column int) int {
	at := in.lines[min(max(line, 1), len(in.lines))-1]
	for ; column > 1 && at < len(in.masked) && in.masked[at] != '\n'; column-- {
		_, size := utf8.DecodeRuneInString(in.masked[at:])
		at += size
	}
	return at
}

func (in *input) span(r region) syntax.Span {
	start := in.offset(r.Line, r.Column)
	return syntax.Span{Start: start, End: max(start, in.offset(r.EndLine, r.EndColumn))}
}

func (in *input) finding(c comment) Finding {
	f := Finding{Span: in.span(c.region), Code: c.Code, Level: c.Level, Message: c.Message}
	if f.Len() == 0 {
		f.End = in.offset(c.Line, c.Column+1)
	}
	for _, r := range c.Fix.Replacements {
		f.Fix = append(f.Fix, Replacement{in.span(r.region), r.Replacement})
	}
	slices.SortStableFunc(f.Fix, func(a, b Replacement) int { return a.Start - b.Start })
	if slices.ContainsFunc(f.Fix, func(r Replacement) bool { return in.touchesHole(r.Span) }) {
		f.Fix = nil
	}
	return f
}

func (in *input) touchesHole(span syntax.Span) bool {
	return slices.ContainsFunc(in.Holes, span.Overlaps)
}

// isArtefact reports whether a finding may come from the mask rather than from what the author wrote.
func (in *input) isArtefact(f Finding) bool {
	if len(in.Holes) == 0 {
		return false
	}
	switch f.Code {
	case 2006, 2046, 2155: // about a command substitution, whatever is in it
		return false
	case 1009, 1072, 1073: // the parse failed, and a hole may hold what is missing
		return true
	case 2195: // a pattern of a `case` cannot match its constant word
		return true
	}
	// What shellcheck concludes from a constant operand, it marks on the operator.
	if marked := f.In(in.masked); strings.Trim(marked, "=!<>&|~") == "" || len(marked) <= len("-eq") && marked[0] == '-' {
		f.Start = strings.LastIndexByte(in.masked[:f.Start], '\n') + 1
		rest, _, _ := strings.Cut(in.masked[f.End:], "\n")
		f.End += len(rest)
	}
	return in.touchesHole(f.Span) || strings.Contains(f.Message, "______")
}
