package lsp

import (
	"slices"
	"strings"

	"workflowls/analysis/syntax"
)

// client is what the editor declares that it can do. Features degrade to it.
type client struct {
	capabilities map[string]any
	unit         syntax.Unit
}

// declared returns the capability at a dotted path, or nil. The protocol's own types would need a nil check at each step.
func (c *client) declared(path string) any {
	var value any = c.capabilities
	for name := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		value = object[name]
	}
	return value
}

// can reports whether the capability at a dotted path is true, or is an object or a list.
func (c *client) can(path string) bool {
	value := c.declared(path)
	return value != nil && value != false
}

// lists reports whether the capability at a dotted path is a list that holds item.
func (c *client) lists(path, item string) bool {
	items, _ := c.declared(path).([]any)
	return slices.Contains(items, any(item))
}
