// Package table searches embedded text in place, so that large sets of facts cost nothing until one is asked for.
package table

import "strings"

// Find returns the value of a key, by binary search. Each line of the table holds a key, a tab and a value, and the
// lines are sorted. A comment on the first line starts with "#" and so sorts before the keys.
func Find(table, key string) (string, bool) {
	rest := table
	for rest != "" {
		// Try the first line that starts after the middle, as searching forwards is much the faster; failing that, the very first.
		start := len(rest) / 2
		if start += strings.IndexByte(rest[start:], '\n') + 1; start == len(rest) || start == len(rest)/2 {
			start = 0
		}
		line, after, _ := strings.Cut(rest[start:], "\n")
		found, value, _ := strings.Cut(line, "\t")
		switch {
		case found == key:
			return value, true
		case found < key:
			rest = after
		default:
			rest = rest[:start]
		}
	}
	return "", false
}
