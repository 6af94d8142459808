package workspace

import (
	"os"
	"strings"
)

// TextOf returns the text of any file in the repository, cut off above the size that can be parsed.
// It is empty for what cannot be read.
func (r *Repository) TextOf(path string) string { return r.load(path).text }

// Mentions reports whether the file at an absolute path holds a text, without parsing it.
func (r *Repository) Mentions(path, text string) bool { return strings.Contains(r.TextOf(path), text) }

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

// HasFile reports whether the repository has a regular file, named from its root.
func (r *Repository) HasFile(rel string) bool {
	return r.Exists(rel) && r.Snapshot.stamp(r.Abs(rel)).mode.IsRegular()
}
