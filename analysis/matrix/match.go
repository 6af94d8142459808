package matrix

import (
	"workflowls/analysis/expr"
	"workflowls/schema"
)

// leaves visits each scalar or unknown in v, depth first, with the keys and positions that lead to it.
func leaves(v expr.Value, path []expr.Value, visit func(path []expr.Value, leaf expr.Value)) {
	if !v.Is(schema.Collection) {
		visit(path, v)
	}
	for i, item := range v.Items() {
		step := expr.Number(float64(i))
		if keys := v.Keys(); keys != nil {
			step = expr.String(keys[i])
		}
		leaves(item, append(path, step), visit)
	}
}

// Matches tells whether an axis value fits what an entry asks of it: each leaf of the pattern must be
// loosely equal to what the value has at that path. The result is a boolean, unknown if either side hides it.
func Matches(pattern, value expr.Value) expr.Value {
	if pattern.Is(schema.Scalar) {
		return expr.Equal(value, pattern)
	}
	result := expr.Bool(true)
	leaves(pattern, nil, func(path []expr.Value, leaf expr.Value) {
		found := value
		for _, step := range path {
			found = found.Get(step)
		}
		equal := expr.Equal(found, leaf)
		if leaf.Kinds().Has(schema.Collection) {
			equal = expr.Unknown(schema.Bool) // it may hold any leaves, or none
		}
		if result.MayBe(true) && equal.MayBe(false) {
			result = equal
		}
	})
	return result
}

// filter is an entry's demands on the axes: for each axis that it names, which of the values fit.
type filter struct {
	fits  [][]bool // nil for an axis that it leaves free
	last  int      // the last axis that it names, or -1
	never bool     // some axis has no value that fits
}

// filterOf compiles an entry. It also returns the cells that name no axis, and whether it could decide everything.
func (m *Matrix) filterOf(entry *Entry) (f filter, extras []*Cell, sure bool) {
	f, sure = filter{fits: make([][]bool, len(m.Axes)), last: -1}, true
	for _, cell := range entry.Cells {
		axis := m.Axis(cell.Key)
		if axis < 0 {
			extras = append(extras, cell)
			continue
		}
		f.fits[axis], f.last = make([]bool, len(m.Axes[axis].Cells)), max(f.last, axis)
		possible := false
		for i, candidate := range m.Axes[axis].Cells {
			match := Matches(cell.Value, candidate.Value)
			f.fits[axis][i] = match.MayBe(true)
			possible, sure = possible || match.MayBe(true), sure && match.IsKnown()
		}
		f.never = f.never || !possible
	}
	return f, extras, sure || f.never
}

func (f filter) admits(axis, value int) bool { return f.fits[axis] == nil || f.fits[axis][value] }

func (f filter) matches(choice []int) bool {
	for axis, value := range choice[:f.last+1] {
		if !f.admits(axis, value) {
			return false
		}
	}
	return true
}

// size counts the combinations that match.
func (f filter) size(axes []*Axis) float64 {
	size := 1.0
	for axis := range axes {
		admitted := len(axes[axis].Cells)
		for _, fits := range f.fits[axis] {
			if !fits {
				admitted--
			}
		}
		size *= float64(admitted)
	}
	return size
}
