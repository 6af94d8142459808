package shellcheck

import "fmt"

// Limits beyond which shellcheck would take many seconds.
const (
	MaxScripts    = 500 // in one file
	maxScriptSize = 64 << 10
	maxNesting    = 50
)

// Excess names the limit that a script is over; it is empty for one that can be checked.
func Excess(text string) string {
	if len(text) > maxScriptSize {
		return fmt.Sprintf("%d KB", maxScriptSize>>10)
	}
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(':
			if depth++; depth > maxNesting {
				return fmt.Sprintf("%d nested brackets", maxNesting)
			}
		case ')':
			depth = max(0, depth-1)
		}
	}
	return ""
}
