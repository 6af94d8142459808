// Package matrix expands a job's matrix exactly as GitHub does. It works on values, some of which may be
// unknown, and knows nothing of the workflow around them.
package matrix

import (
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
)

// Cell is a key with one value.
type Cell struct {
	Key   string
	Value expr.Value
	Node  *syntax.Node // where the value is written, or the expression that gives it
}

// Axis is a key with the values that are crossed.
type Axis struct {
	Key   string
	Cells []*Cell
	Node  *syntax.Node
}

// Entry is an item of `include` or `exclude`.
type Entry struct {
	Cells []*Cell
	Node  *syntax.Node
}

// Matrix is a `matrix` as written.
type Matrix struct {
	Axes             []*Axis
	Include, Exclude []*Entry
	Computed         bool // an expression hides some of its keys, values or entries
}

// Axis returns the position of the axis with that key, case ignored, or -1.
func (m *Matrix) Axis(key string) int {
	return slices.IndexFunc(m.Axes, func(a *Axis) bool { return strings.EqualFold(a.Key, key) })
}

// Leg is one job of a matrix.
type Leg struct {
	Index int
	Cells []*Cell // axis values first; nil for the lone job of a matrix that excludes everything
	Shown int     // how many of the cells the job's name shows
	Added *Entry  // the `include` entry that made this job, if one did
}

// Cell returns the leg's value for a key, case ignored, or nil.
func (l *Leg) Cell(key string) *Cell {
	for _, c := range l.Cells {
		if len(c.Key) == len(key) && strings.EqualFold(c.Key, key) {
			return c
		}
	}
	return nil
}

// Value returns the leg's `matrix` context.
func (l *Leg) Value() expr.Value {
	if l.Cells == nil {
		return expr.Null
	}
	keys, values := make([]string, len(l.Cells)), make([]expr.Value, len(l.Cells))
	for i, c := range l.Cells {
		keys[i], values[i] = c.Key, c.Value
	}
	return expr.Object(keys, values)
}

const maxNameLength = 100

// Name returns the job's name on GitHub, where base is its id or literal name. An unknown value shows as `?`.
func (l *Leg) Name(base string) string {
	var shown []string
	for _, c := range l.Cells[:l.Shown] {
		leaves(c.Value, nil, func(_ []expr.Value, leaf expr.Value) {
			if !leaf.IsKnown() {
				shown = append(shown, "?")
			} else if text := leaf.Text(); text != "" {
				shown = append(shown, text)
			}
		})
	}
	if len(shown) > 0 {
		base += " (" + strings.Join(shown, ", ") + ")"
	}
	if name := []rune(base); len(name) > maxNameLength {
		return string(name[:maxNameLength-3]) + "..."
	}
	return base
}
