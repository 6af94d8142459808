package matrix

import (
	"encoding/binary"
	"slices"
)

// MaxSteps bounds the work of counting, which is hard in general: excludes can encode any logical formula.
const MaxSteps = 2_000_000

// counter counts the combinations that survive the excludes without listing them. What remains to count
// below an axis depends only on which excludes have matched so far, so equal states are counted once.
type counter struct {
	axes     []*Axis
	excludes []filter
	starting [][]int // the excludes by the first axis that they name
	steps    int

	within *filter // if set, only combinations that match it count
	memo   map[string]float64
}

func newCounter(axes []*Axis) *counter {
	return &counter{axes: axes, starting: make([][]int, len(axes))}
}

func (c *counter) exclude(f filter) {
	first := slices.IndexFunc(f.fits, func(fits []bool) bool { return fits != nil })
	c.starting[first], c.excludes = append(c.starting[first], len(c.excludes)), append(c.excludes, f)
}

// total counts the survivors that match a filter, or with nil all.
func (c *counter) total(within *filter) float64 {
	if len(c.axes) == 0 || within != nil && within.never {
		return 0
	}
	c.within, c.memo = within, nil
	return c.below(0, nil)
}

// choose returns the excludes that still match once an axis has a value; false if that rules the branch out.
func (c *counter) choose(axis, value int, alive []int) ([]int, bool) {
	if c.steps++; c.within != nil && !c.within.admits(axis, value) {
		return nil, false
	}
	var still []int
	for _, group := range [2][]int{alive, c.starting[axis]} {
		for _, i := range group {
			if c.steps++; !c.excludes[i].admits(axis, value) {
				continue
			}
			if c.excludes[i].last == axis {
				return nil, false
			}
			still = append(still, i)
		}
	}
	return still, true
}

func (c *counter) below(axis int, alive []int) float64 {
	if axis == len(c.axes) {
		return 1
	}
	state := binary.AppendUvarint(make([]byte, 0, 32), uint64(axis))
	for _, i := range alive {
		state = binary.AppendUvarint(state, uint64(i))
	}
	count, seen := c.memo[string(state)]
	if seen {
		return count
	}
	for value := 0; value < len(c.axes[axis].Cells) && c.steps <= MaxSteps; value++ {
		if still, ok := c.choose(axis, value, alive); ok {
			count += c.below(axis+1, still)
		}
	}
	if c.memo == nil {
		c.memo = map[string]float64{}
	}
	c.memo[string(state)] = count
	return count
}

// list returns the survivors in GitHub's order, each as a position on every axis. It must follow total(nil),
// whose counts keep it out of the branches that have none.
func (c *counter) list(choice, alive []int) (choices [][]int) {
	axis := len(choice)
	if axis == len(c.axes) {
		return [][]int{slices.Clone(choice)}
	}
	for value := 0; value < len(c.axes[axis].Cells) && c.steps <= MaxSteps; value++ {
		if still, ok := c.choose(axis, value, alive); ok && c.below(axis+1, still) > 0 {
			choices = append(choices, c.list(append(choice, value), still)...)
		}
	}
	return choices
}
