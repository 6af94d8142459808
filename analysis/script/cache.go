package script

import (
	"strings"
	"sync"

	"workflowls/analysis/syntax"
)

// generationSize bounds the script text that one generation of a Cache holds. It is above GitHub's
// limit for a workflow, so that the scripts of the file being edited stay cached.
const generationSize = 1 << 20

// entrySize is charged for each entry beside its text, so that many tiny scripts are bounded too.
const entrySize = 128

// Cache remembers recent results. It is safe for concurrent use; its zero value is ready, and a nil one caches nothing.
type Cache struct {
	mu         sync.Mutex
	young, old map[cacheKey]cacheEntry
	size       int
}

// The text decides where its holes are, so they are no part of the key.
type cacheKey struct {
	text  string
	shell Shell
}

type cacheEntry struct {
	text   string
	script *Script
}

// Analyze is like the function [Analyze].
func (c *Cache) Analyze(text string, shell Shell, holes []syntax.Span) *Script {
	if c == nil {
		return Analyze(text, shell, holes)
	}
	if script := c.get(cacheKey{text, shell}); script != nil {
		return script
	}
	// The text may be a slice of a whole document, which the cache must not keep alive.
	text = strings.Clone(text)
	entry := cacheEntry{text, Analyze(text, shell, holes)}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.put(shell, entry)
	return entry.script
}

func (c *Cache) get(key cacheKey) *Script {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, ok := c.young[key]
	if !ok {
		if entry, ok = c.old[key]; ok {
			c.put(key.shell, entry)
		}
	}
	return entry.script
}

func (c *Cache) put(shell Shell, entry cacheEntry) {
	if c.young == nil || c.size > generationSize {
		c.young, c.old, c.size = map[cacheKey]cacheEntry{}, c.young, 0
	}
	c.young[cacheKey{entry.text, shell}] = entry
	c.size += len(entry.text) + entrySize
}
