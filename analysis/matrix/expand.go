package matrix

import (
	"slices"
	"strconv"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/schema"
)

// Expansion is what a matrix runs. Counts are floats because a cross product can pass any integer.
type Expansion struct {
	Known   bool      // false if an expression decides the count, values are missing, or it is TooHard; all else is then unset
	TooHard bool      // counting was given up
	Steps   int       // the work that counting took, also then
	Count   float64   // the number of jobs
	Legs    []*Leg    // the jobs in GitHub's order; nil above GitHub's limit
	Removes []float64 // for each `exclude` entry, the combinations that it matches
	Extends []float64 // for each `include` entry, the surviving combinations that it matches; with 0 it adds a job
}

// MaxExact is a count up to which floats are exact.
const MaxExact = 1e15

// Size says how many jobs there are, as "24 jobs".
func (x *Expansion) Size() string {
	switch {
	case x.TooHard:
		return "too many combinations to count"
	case !x.Known:
		return "an unknown number of jobs"
	case x.Count == 1:
		return "1 job"
	case x.Count > MaxExact:
		return "more than 10^15 jobs"
	}
	return strconv.FormatFloat(x.Count, 'f', 0, 64) + " jobs"
}

// Expand applies GitHub's algorithm: cross the axes, drop the excluded, then extend or add by `include`.
func (m *Matrix) Expand() *Expansion {
	empty := len(m.Axes)+len(m.Include) == 0 || slices.ContainsFunc(m.Axes, func(a *Axis) bool { return len(a.Cells) == 0 })
	if m.Computed || empty {
		return &Expansion{}
	}
	if !m.Affordable() {
		return &Expansion{TooHard: true}
	}
	x, survivors := &Expansion{Known: true}, newCounter(m.Axes)
	for _, entry := range m.Exclude {
		f, extras, sure := m.filterOf(entry)
		if !sure {
			return &Expansion{}
		}
		removes := 0.0
		// GitHub refuses an entry that is empty or names no axis; until that is mended, it removes nothing.
		if !f.never && len(extras) == 0 && f.last >= 0 {
			removes = f.size(m.Axes)
			survivors.exclude(f)
		}
		x.Removes = append(x.Removes, removes)
	}
	var choices [][]int
	if x.Count = survivors.total(nil); x.Count > 0 && x.Count <= schema.MaxMatrixJobs {
		choices = survivors.list(make([]int, 0, len(m.Axes)), nil)
	}
	for _, choice := range choices {
		x.Legs = append(x.Legs, m.crossedLeg(choice))
	}

	extender := extender{legs: x.Legs, choices: choices}
	for _, entry := range m.Include {
		f, extras, sure := m.filterOf(entry)
		if !sure {
			return &Expansion{}
		}
		extends := extender.extend(f, extras)
		if choices == nil {
			extends = survivors.total(&f)
		}
		if x.Extends = append(x.Extends, extends); extends == 0 {
			cells := slices.DeleteFunc(slices.Clone(entry.Cells), func(c *Cell) bool { return m.Axis(c.Key) < 0 })
			x.Count, x.Legs = x.Count+1, append(x.Legs, &Leg{Cells: append(cells, extras...), Shown: len(entry.Cells), Added: entry})
		}
	}
	switch x.Steps = survivors.steps; {
	case x.Steps > MaxSteps:
		return &Expansion{TooHard: true, Steps: x.Steps}
	case x.Count > schema.MaxMatrixJobs:
		x.Legs = nil
	case x.Count == 0:
		x.Count, x.Legs = 1, []*Leg{{}}
	}
	for i, leg := range x.Legs {
		leg.Index = i
	}
	return x
}

// Affordable reports whether comparing each entry with the axes stays within MaxSteps.
func (m *Matrix) Affordable() bool {
	if len(m.Include)+len(m.Exclude) == 0 {
		return true
	}
	work, weights := 0, make([]int, len(m.Axes))
	for i, axis := range m.Axes {
		for _, cell := range axis.Cells {
			weights[i] += weight(cell.Value)
		}
	}
	for _, entry := range slices.Concat(m.Include, m.Exclude) {
		for _, cell := range entry.Cells {
			if axis := m.Axis(cell.Key); axis >= 0 {
				work += weight(cell.Value) * weights[axis]
			}
			if work += len(m.Axes); work > MaxSteps {
				return false
			}
		}
	}
	return true
}

// weight counts a value and all that it holds.
func weight(v expr.Value) int {
	sum := 1
	for _, item := range v.Items() {
		sum += weight(item)
	}
	return sum
}

func (m *Matrix) crossedLeg(choice []int) *Leg {
	leg := &Leg{Cells: make([]*Cell, len(choice)), Shown: len(choice)}
	for axis, value := range choice {
		leg.Cells[axis] = m.Axes[axis].Cells[value]
	}
	return leg
}

// extender gives the crossed legs the extra keys of `include` entries.
type extender struct {
	legs    []*Leg
	choices [][]int
	places  map[string][]int32 // for an extra key, its position in each leg; 0, which is an axis's, for none
}

// extend returns how many legs match. A later entry overwrites what an earlier one gave.
func (e *extender) extend(f filter, extras []*Cell) (count float64) {
	if f.never || e.legs == nil {
		return 0
	}
	if e.places == nil {
		e.places = map[string][]int32{}
	}
	places := make([][]int32, len(extras))
	for i, extra := range extras {
		key := strings.ToLower(extra.Key)
		if e.places[key] == nil {
			e.places[key] = make([]int32, len(e.legs))
		}
		places[i] = e.places[key]
	}
	for n, leg := range e.legs {
		if !f.matches(e.choices[n]) {
			continue
		}
		count++
		for i, extra := range extras {
			if at := places[i][n]; at > 0 {
				leg.Cells[at] = extra
			} else {
				places[i][n], leg.Cells = int32(len(leg.Cells)), append(leg.Cells, extra)
			}
		}
	}
	return count
}
