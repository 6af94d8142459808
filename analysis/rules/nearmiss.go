package rules

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
)

// maxComparisons bounds the search for near misses in one file, which grows with names times mistakes.
const maxComparisons = 2_000_000

// Closest returns the candidate that word is most likely a slip of, if any is close enough to say so.
func (p *Pass) Closest(word string, candidates []string) (string, bool) {
	return p.closestWithin(word, candidates, 1+min(len(word)/6, 2))
}

func (p *Pass) closestWithin(word string, candidates []string, limit int) (string, bool) {
	if p.comparisons += len(candidates); p.comparisons > maxComparisons {
		return "", false
	}
	return Closest(word, candidates, limit)
}

// Closest returns the candidate with the fewest slips from word, up to limit. Case, and `-` for `_`, cost nothing.
func Closest(word string, candidates []string, limit int) (best string, ok bool) {
	for _, candidate := range candidates {
		if candidate == word {
			continue
		}
		if d := slips(word, candidate, limit); d <= limit && d < min(len(word), len(candidate)) {
			best, ok, limit = candidate, true, d-1
		}
	}
	return best, ok
}

// slips counts insertions, deletions, changes and swaps of neighbours, and gives up past limit.
// The levenshtein libraries count a swap, the commonest slip, as two.
func slips(a, b string, limit int) int {
	for a != "" && b != "" && alike(a[0], b[0]) {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a) + len(b)
	}
	if limit <= 0 || len(a)-len(b) > limit || len(b)-len(a) > limit {
		return max(limit, 0) + 1
	}
	rest := min(slips(a[1:], b[1:], limit-1), slips(a[1:], b, limit-1), slips(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && alike(a[0], b[1]) && alike(a[1], b[0]) {
		rest = min(rest, slips(a[2:], b[2:], limit-1))
	}
	return 1 + rest
}

func alike(a, b byte) bool {
	isLetter := 'a' <= a|0x20 && a|0x20 <= 'z'
	return a == b || isLetter && a|0x20 == b|0x20 || a == '-' && b == '_' || a == '_' && b == '-'
}

// Slip is Closest for a name that may exist unseen, where the near miss is the only evidence. It must be a single
// slip in a word of some length, and not of a kind that marks a sibling: `tsan` beside `asan`, `KEY_B`, `py312`.
func (p *Pass) Slip(word string, candidates []string) (string, bool) {
	best, ok := p.closestWithin(word, candidates, 1)
	if !ok || slips(word, best, 1) > min(1, max(len(word), len(best))/4) {
		return "", false
	}
	if len(word) == len(best) && slips(word[1:], best[1:], 0) == 0 && !alike(word[0], best[0]) {
		return "", false
	}
	return best, slips(word, best, 0) == 0 || slips(stem(word), stem(best), 0) > 0
}

// stem drops a name's digits, and its parts of one letter.
func stem(name string) string {
	parts := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return len(part) == 1 }), "_")
}

// Meant adds "did you mean" to a finding, with a fix that writes name over the finding's span.
func (d *Diagnostic) Meant(name string) *Diagnostic {
	d.Message += fmt.Sprintf("; did you mean %q?", name)
	if strings.ContainsAny(name, " \t\r\n'\"\\:#,[]{}") {
		return d
	}
	return d.Offer(fmt.Sprintf("Change to %q", name), edit.Replace(d.Span, name))
}

// Suggest ends a finding with the candidate that word is a slip of, or else with the candidates if they are few.
func (p *Pass) Suggest(d *Diagnostic, word string, candidates []string) *Diagnostic {
	if best, ok := p.Closest(word, candidates); ok {
		return d.Meant(best)
	}
	if len(candidates) > 0 && len(candidates) <= 12 {
		d.Message += "; expected " + list(candidates, "or")
	}
	return d
}

// Names lists the names that are visible where a reference stands. It counts towards the bound on near misses.
func (p *Pass) Names(ref *workflow.Ref) []string {
	if p.comparisons > maxComparisons {
		return nil
	}
	scope := p.Scope(ref)
	symbols := scope.All()
	p.comparisons += 4 * len(symbols)
	names := make([]string, len(symbols))
	for i, s := range symbols {
		names[i] = s.Name
	}
	return names
}

// absent drops the candidates that the mapping already has, as a slip is rarely of one of those.
func absent(candidates []string, mapping *syntax.Node) (rest []string) {
	for _, name := range candidates {
		if len(mapping.Items) > 100 || mapping.Get(name) == nil {
			rest = append(rest, name)
		}
	}
	return rest
}
