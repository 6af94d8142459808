package matrix

import (
	"slices"
	"strconv"
	"strings"

	"workflowls/schema"
)

// Expansion is what a matrix runs. Counts are floats because a cross product can pass any integer.
type Expansion struct {
	Known   bool      // false if an expression decides the count, values are missing, or it is TooHard; all else is then unset
	TooHard bool      // counting was given up
	Count   float64   // the number of jobs
	Legs    []*Leg    // the jobs in GitHub's order; nil above GitHub's limit
	Removes []float64 // for each `exclude` entry, the combinations that it matches
	Extends []float64 // for each `include` entry, the surviving combinations that it matches; with 0 it adds a job
}

// Size says how many jobs there are, as "24 jobs".
func (x *Expansion) Size() string {
	switch {
	case x.TooHard:
		return "too many combinations to count"
	case !x.Known:
		return "an unknown number of jobs"
	case x.Count == 1:
		return "1 job"
	case x.Count > 1e15: // floats are no longer exact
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
	x := &Expansion{Known: true}
	steps := 0
	count := func(excludes []filter, within *filter) float64 {
		return (&counter{axes: m.Axes, excludes: excludes, within: within, steps: &steps}).total()
	}
	if m.work() > maxSteps {
		return &Expansion{TooHard: true}
	}

	var excludes []filter
	var alive []int
	for _, entry := range m.Exclude {
		f, extras, sure := m.filterOf(entry)
		if !sure {
			return &Expansion{}
		}
		removes := 0.0
		// GitHub refuses an entry that is empty or names no axis; until that is mended, it removes nothing.
		if !f.never && len(extras) == 0 && f.last >= 0 {
			excludes, alive, removes = append(excludes, f), append(alive, len(alive)), count(nil, &f)
		}
		x.Removes = append(x.Removes, removes)
	}
	survivors := counter{axes: m.Axes, excludes: excludes, steps: &steps}
	crossed := survivors.total()
	x.Count = crossed

	includes, extras := make([]filter, len(m.Include)), make([][]*Cell, len(m.Include))
	for i, entry := range m.Include {
		var sure bool
		if includes[i], extras[i], sure = m.filterOf(entry); !sure {
			return &Expansion{}
		}
		if x.Extends = append(x.Extends, count(excludes, &includes[i])); x.Extends[i] == 0 {
			x.Count++
		}
	}
	switch {
	case steps > maxSteps:
		return &Expansion{TooHard: true}
	case x.Count > schema.MaxMatrixJobs:
		return x
	case x.Count == 0:
		x.Count, x.Legs = 1, []*Leg{{}}
		return x
	case crossed > 0:
		survivors.each(make([]int, 0, len(m.Axes)), alive, func(choice []int) {
			x.Legs = append(x.Legs, m.crossedLeg(choice, includes, extras))
		})
	}
	for i, entry := range m.Include {
		if x.Extends[i] == 0 {
			cells := slices.DeleteFunc(slices.Clone(entry.Cells), func(c *Cell) bool { return m.Axis(c.Key) < 0 })
			x.Legs = append(x.Legs, &Leg{Cells: append(cells, extras[i]...), Shown: len(entry.Cells), Added: entry})
		}
	}
	for i, leg := range x.Legs {
		leg.Index = i
	}
	return x
}

// work estimates the cost of comparing each entry with the axes.
func (m *Matrix) work() int {
	values, cells := 0, 0
	for _, axis := range m.Axes {
		values += len(axis.Cells)
	}
	for _, entry := range slices.Concat(m.Include, m.Exclude) {
		cells += len(entry.Cells)
	}
	return values*(len(m.Include)+len(m.Exclude)) + cells*len(m.Axes)
}

func (m *Matrix) crossedLeg(choice []int, includes []filter, extras [][]*Cell) *Leg {
	leg := &Leg{Cells: make([]*Cell, len(choice)), Shown: len(choice)}
	for axis, value := range choice {
		leg.Cells[axis] = m.Axes[axis].Cells[value]
	}
	for i, f := range includes {
		if !f.matches(choice) {
			continue
		}
		earlier := len(leg.Cells)
		for _, extra := range extras[i] {
			if at := slices.IndexFunc(leg.Cells[:earlier], func(c *Cell) bool { return strings.EqualFold(c.Key, extra.Key) }); at >= 0 {
				leg.Cells[at] = extra
			} else {
				leg.Cells = append(leg.Cells, extra)
			}
		}
	}
	return leg
}
