package script

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"workflowls/analysis/syntax"
	"workflowls/internal/ascii"
)

// reader holds the state that the readers of all languages share. Its buffers are reused between scripts.
type reader struct {
	Script
	source string
	// masked is the source with each byte of a hole replaced by an underscore, which is valid nearly anywhere.
	masked string
	holes  []syntax.Span
	// understood holds the offsets of the mentions of GITHUB_OUTPUT and its kin whose effect is known.
	understood []int
	files      [4]fileState
	words      []Word // the arguments of all Calls
	scratch    text
	bash       bashReader
}

var readers = sync.Pool{New: func() any { return new(reader) }}

func newReader(source string, holes []syntax.Span) *reader {
	r := readers.Get().(*reader)
	r.source, r.masked, r.holes = source, mask(source, holes, '_'), holes
	r.bash.reader = r
	return r
}

func (r *reader) release() {
	r.Script = Script{Writes: r.Writes[:0], Reads: r.Reads[:0], Assigns: r.Assigns[:0], Calls: r.Calls[:0]}
	r.understood, r.words, r.files = r.understood[:0], r.words[:0], [4]fileState{}
	clear(r.bash.parsed)
	r.bash = bashReader{parser: r.bash.parser, parsed: r.bash.parsed}
	readers.Put(r)
}

func mask(source string, holes []syntax.Span, with byte) string {
	if len(holes) == 0 {
		return source
	}
	masked := []byte(source)
	for _, hole := range holes {
		for i := max(hole.Start, 0); i < min(hole.End, len(masked)); i++ {
			masked[i] = with
		}
	}
	return string(masked)
}

// finish copies the result out of the reusable buffers.
func (r *reader) finish() *Script {
	r.closeFiles()
	r.hideMentions()
	s := r.Script
	s.Writes, s.Reads, s.Assigns, s.Calls = copyOf(s.Writes), copyOf(s.Reads), copyOf(s.Assigns), copyOf(s.Calls)
	words := copyOf(r.words)
	for i := range s.Calls {
		n := len(s.Calls[i].Args)
		s.Calls[i].Args, words = words[:n:n], words[n:]
	}
	return &s
}

func copyOf[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return slices.Clone(list)
}

// holeIn returns the first hole that overlaps the span.
func (r *reader) holeIn(span syntax.Span) (syntax.Span, bool) {
	i := sort.Search(len(r.holes), func(i int) bool { return r.holes[i].End > span.Start })
	if i < len(r.holes) && r.holes[i].Start < span.End {
		return r.holes[i], true
	}
	return syntax.Span{}, false
}

func (r *reader) hasHole(span syntax.Span) bool {
	_, found := r.holeIn(span)
	return found
}

// variable adds the name at span to a list, unless a hole makes it part of a longer name.
func (r *reader) variable(list *[]Variable, span syntax.Span, plain bool) {
	if name := span.In(r.source); isName(name) && !r.hasHole(span) {
		*list = append(*list, Variable{name, span, plain})
	}
}

// read records a variable after `$`. In `$a${{ x }}` the hole is most likely a suffix of the value.
func (r *reader) read(span syntax.Span, plain bool) {
	if hole, ok := r.holeIn(span); ok {
		span.End = max(span.Start, hole.Start)
	}
	r.variable(&r.Reads, span, plain)
}

// call records the words from index first on as one command, and returns them.
func (r *reader) call(first int) []Word {
	args := r.words[first:]
	span := syntax.Span{Start: args[0].Span.Start, End: args[len(args)-1].Span.End}
	r.Calls = append(r.Calls, Call{span, args})
	if _, ok := r.holeIn(syntax.Span{Start: span.Start, End: span.Start + 1}); ok && !strings.Contains(args[0].Span.In(r.masked), "/") {
		r.Hidden = allFiles
	}
	return args
}

// target returns the file that the source at span names, and notes that this mention is understood.
func (r *reader) target(span syntax.Span) File {
	source := span.In(r.source)
	// A long word is not a file's name, and searching nested ones would take quadratic time.
	if len(source) > 100 {
		return 0
	}
	if at, file := mention(source); file != 0 {
		r.understood = append(r.understood, span.Start+at)
		return file
	}
	switch strings.Trim(source, `"${} `) {
	case "github.output":
		return Output
	case "github.env":
		return Env
	case "github.path":
		return Path
	}
	return 0
}

// mention finds the first of GITHUB_OUTPUT and its kin in the source.
func mention(source string) (int, File) {
	const prefix = "GITHUB_"
	for at := 0; ; at += len(prefix) {
		i := strings.Index(source[at:], prefix)
		if i < 0 {
			return 0, 0
		}
		at += i
		rest := source[at+len(prefix):]
		// No file's suffix is longer than OUTPUT.
		switch rest[:nameEnd(rest[:min(len(rest), len("OUTPUT")+1)], 0)] {
		case "OUTPUT":
			return at, Output
		case "ENV":
			return at, Env
		case "PATH":
			return at, Path
		case "STATE":
			return at, State
		}
	}
}

// hideMentions assumes that a mention which no reader understood writes something.
func (r *reader) hideMentions() {
	if _, file := mention(r.source); file == 0 {
		return
	}
	slices.Sort(r.understood)
	start := 0
	for line := range strings.Lines(r.source) {
		code := strings.TrimSpace(line)
		for at := 0; !strings.HasPrefix(code, "#") && !strings.HasPrefix(code, "//"); at++ {
			i, file := mention(line[at:])
			if file == 0 {
				break
			}
			at += i
			if _, ok := slices.BinarySearch(r.understood, start+at); !ok {
				r.Hidden |= file
			}
		}
		start += len(line)
	}
}

// nameEnd returns the end of the run of letters, digits and underscores that starts at an offset.
func nameEnd(s string, at int) int {
	for at < len(s) && ascii.IsWordByte(s[at]) {
		at++
	}
	return at
}

func isName(s string) bool { return s != "" && s[0] > '9' && nameEnd(s, 0) == len(s) }

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// lineEnd returns the offset of the line break at or after an offset, or the end of the text.
func lineEnd(s string, at int) int { return indexFrom(s, at, "\n") }

// indexFrom returns the offset of the first occurrence at or after an offset, or the end of the text.
func indexFrom(s string, at int, wanted string) int {
	if i := strings.Index(s[min(at, len(s)):], wanted); i >= 0 {
		return at + i
	}
	return len(s)
}

func between(start, end int) syntax.Span { return syntax.Span{Start: start, End: end} }
