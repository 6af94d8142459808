package workspace

import (
	"os"
	"strings"
)

// Mentions reports whether the file at an absolute path holds a text, without parsing it.
func (r *Repository) Mentions(path, text string) bool {
	return strings.Contains(r.load(path).text, text)
}

// Entries returns the names in a folder, named from the repository's root.
func (r *Repository) Entries(folder string) (names []string) {
	if !r.Exists(folder) {
		return nil
	}
	entries, _ := os.ReadDir(r.Abs(folder))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
