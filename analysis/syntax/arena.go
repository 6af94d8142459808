package syntax

// arena hands out nodes in batches, which spares the collector most of its work.
type arena struct {
	nodes []Node
	items []*Node
	batch int
}

func (a *arena) newNode() *Node {
	if len(a.nodes) == 0 {
		a.batch = min(max(2*a.batch, 16), 128)
		a.nodes = make([]Node, a.batch)
	}
	n := &a.nodes[0]
	a.nodes = a.nodes[1:]
	return n
}

func (a *arena) newItems(count int) []*Node {
	if len(a.items) < count {
		a.items = make([]*Node, max(count, a.batch))
	}
	items := a.items[:count:count]
	a.items = a.items[count:]
	return items
}
