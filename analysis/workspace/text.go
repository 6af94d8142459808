package workspace

// TextOf returns the text of any file in the repository, cut off above the size that can be parsed.
// It is empty for what cannot be read.
func (r *Repository) TextOf(path string) string { return r.load(path).text }

// HasFile reports whether the repository has a regular file, named from its root.
func (r *Repository) HasFile(rel string) bool {
	return r.Exists(rel) && r.Snapshot.stamp(r.Abs(rel)).mode.IsRegular()
}
