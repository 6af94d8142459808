package syntax

// Span is a range of byte offsets; End is exclusive.
type Span struct{ Start, End int }

// Contains reports whether a cursor at offset touches the span, at either end too.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset <= s.End }

// Overlaps reports whether the two spans share a byte.
func (s Span) Overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

// Len is the number of bytes in the span.
func (s Span) Len() int { return s.End - s.Start }

// In returns the part of text that the span covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Shift returns the span moved by delta bytes.
func (s Span) Shift(delta int) Span { return Span{s.Start + delta, s.End + delta} }

// Touches reports whether the two spans overlap or meet. Unlike Overlaps, it can hold for an empty one.
func (s Span) Touches(other Span) bool { return s.Start <= other.End && other.Start <= s.End }
