package syntax

// Touches reports whether the two spans overlap or meet. Unlike Overlaps, it can hold for an empty one.
func (s Span) Touches(other Span) bool { return s.Start <= other.End && other.Start <= s.End }
