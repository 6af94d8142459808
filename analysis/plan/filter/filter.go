// Package filter matches and checks the patterns of `branches`, `tags`, `paths` and `workflows`.
// They are not file globs: `?` and `+` repeat the character before them, and there are no braces.
package filter

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"workflowls/analysis/syntax"
)

// Match reports whether a pattern matches the whole name. A leading `!` is an ordinary character
// here; see [MatchList]. A malformed pattern matches nothing.
func Match(pattern, name string) bool {
	first := strings.IndexAny(pattern, special)
	if first < 0 {
		return pattern == name
	}
	// Compiling is dear, and most names differ in the plain start. Its last character may be optional.
	if _, size := utf8.DecodeLastRuneInString(pattern[:first]); !strings.HasPrefix(name, pattern[:first-size]) {
		return false
	}
	// Go's regexp takes linear time, whatever the pattern.
	var source strings.Builder
	for _, e := range elements(pattern) {
		switch e.kind {
		case literal:
			source.WriteString(regexp.QuoteMeta(string(e.char)))
		case star:
			source.WriteString(`[^/]*`)
		case doubleStar:
			source.WriteString(`.*`)
		case folders:
			source.WriteString(`(?:.*/)?`)
		case class:
			source.WriteString("[" + regexp.QuoteMeta(pattern[e.Start+1:e.End-1]) + "]")
		case repeat:
			source.WriteRune(e.char)
		case unclosed:
			return false
		}
	}
	compiled, err := regexp.Compile(`(?s)^` + source.String() + `$`)
	return err == nil && compiled.MatchString(name)
}

// MatchList reports whether a list selects the name: the last pattern that matches decides, and a leading `!` excludes.
func MatchList(patterns []string, name string) bool {
	for _, pattern := range slices.Backward(patterns) {
		if pattern, negated := strings.CutPrefix(pattern, "!"); Match(pattern, name) {
			return !negated
		}
	}
	return false
}

// Escape returns the pattern that matches only this name.
func Escape(name string) string {
	var pattern strings.Builder
	for i, char := range name {
		if strings.ContainsRune(special, char) || char == '!' && i == 0 {
			pattern.WriteByte('\\')
		}
		pattern.WriteRune(char)
	}
	return pattern.String()
}

const special = `*?+[\`

type elementKind uint8

const (
	literal    elementKind = iota
	star                   // *
	doubleStar             // **
	folders                // **/ as a whole segment, which may match nothing
	class                  // [...]
	repeat                 // ? or +
	unclosed               // [ and all after it
)

type element struct {
	syntax.Span
	kind elementKind
	char rune
}

func elements(pattern string) []element {
	list := make([]element, 0, len(pattern))
	for at := 0; at < len(pattern); {
		rest := pattern[at:]
		char, size := utf8.DecodeRuneInString(rest)
		kind := literal
		switch {
		case strings.HasPrefix(rest, "**/") && (at == 0 || pattern[at-1] == '/'):
			kind, size = folders, 3
		case strings.HasPrefix(rest, "**"):
			kind, size = doubleStar, 2
		case char == '*':
			kind = star
		case char == '?' || char == '+':
			kind = repeat
		case char == '[':
			if kind, size = class, strings.IndexByte(rest, ']')+1; size == 0 {
				kind, size = unclosed, len(rest)
			}
		case char == '\\' && len(rest) > 1:
			char, size = utf8.DecodeRuneInString(rest[1:])
			size++
		}
		list = append(list, element{syntax.Span{Start: at, End: at + size}, kind, char})
		at += size
	}
	return list
}
