package matrix

import "encoding/binary"

// maxSteps bounds the work of counting, which is hard in general: excludes can encode any logical formula.
const maxSteps = 2_000_000

// counter counts the combinations that survive the excludes without listing them. What remains to count
// below an axis depends only on which excludes still match, so equal states are counted once.
type counter struct {
	axes     []*Axis
	excludes []filter
	within   *filter // if set, only combinations that match it count
	memo     map[string]float64
	steps    *int
}

func (c *counter) total() float64 {
	if len(c.axes) == 0 {
		return 0
	}
	var alive []int
	for i, f := range c.excludes {
		if f.last < 0 {
			return 0
		}
		alive = append(alive, i)
	}
	return c.below(0, alive)
}

// choose returns the excludes that still match once an axis has a value; false if that rules the branch out.
func (c *counter) choose(axis, value int, alive []int) ([]int, bool) {
	if *c.steps += 1 + len(alive); c.within != nil && !c.within.admits(axis, value) {
		return nil, false
	}
	var still []int
	for _, i := range alive {
		if f := c.excludes[i]; f.admits(axis, value) {
			if f.last == axis {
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
	if seen || *c.steps > maxSteps {
		return count
	}
	for value := range c.axes[axis].Cells {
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

// each visits the survivors in GitHub's order, never entering a branch that has none.
func (c *counter) each(choice, alive []int, visit func(choice []int)) {
	axis := len(choice)
	if axis == len(c.axes) {
		visit(choice)
		return
	}
	for value := range c.axes[axis].Cells {
		if still, ok := c.choose(axis, value, alive); ok && (len(c.excludes) == 0 || c.below(axis+1, still) > 0) {
			c.each(append(choice, value), still, visit)
		}
	}
}
