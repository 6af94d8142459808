package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"workflowls/internal/fixture"
	"workflowls/schema"
)

func codesIn(t *testing.T, archive string) (codes []string) {
	t.Helper()
	for _, d := range Check(fixture.View(t, archive)) {
		codes = append(codes, d.Code)
	}
	return codes
}

func TestIgnoreComments(t *testing.T) {
	for example, want := range map[string]int{
		"- run: make\n  x: 1 # workflowls: ignore[unknown-key]\n  y: 1":                                      1,
		"# workflowls: ignore[unknown-key]\nsteps:\n- {run: make, x: 1}\n- {run: make, x: 1}\nz: 1":          1,
		"- run: make\n#workflowls:ignore[wrong-type,unknown-key]\n\n- run: make\n  x: 1\n- {run: a, y: 1}":   1,
		"- run: | # workflowls: ignore[unknown-property]\n    echo\n    echo ${{ github.nope }}":             0,
		"- run: |\n    # workflowls: ignore[unknown-property]\n    echo ${{ job.a }}\n    echo ${{ job.b }}": 1,
		"- run: make\n  x: 1 # workflowls: ignore[wrong-type]":                                               1,
	} {
		if got := codesIn(t, complete(example)); len(got) != want {
			t.Errorf("%q: got %v, want %d findings", example, got, want)
		}
	}
}

func TestLimitsOfGitHub(t *testing.T) {
	script := func(line string, lines int) string { return "- run: |\n" + strings.Repeat("    "+line+"\n", lines) }
	for name, example := range map[string]string{
		"a long script with an expression": script("echo "+strings.Repeat("x", 205), 100) + "    echo ${{ github.sha }}",
		"quotes, which count twice":        script("echo "+strings.Repeat("''", 55), 100) + "    echo ${{ github.sha }}",
		"many expressions":                 script("echo ${{ github.sha }}", schema.MaxExpressions+1),
		"a large file":                     script("echo "+strings.Repeat("x", 1000), 510),
		"deep nesting":                     fmt.Sprintf("strategy: {matrix: {a: %s1%s}}\nname: ${{ toJSON(matrix) }}", strings.Repeat("[", 50), strings.Repeat("]", 50)),
	} {
		if got := codesIn(t, complete(example)); !slices.Equal(got, []string{"over-limit"}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
	if got := codesIn(t, complete(script("echo "+strings.Repeat("x", 205), 200))); got != nil {
		t.Errorf("a long script without an expression: got %v", got)
	}
}

func TestNearMisses(t *testing.T) {
	p := &Pass{}
	for pair, want := range map[[2]string]bool{
		{"verison", "version"}: true, {"cache_hit", "cache-hit"}: true, {"cachehit", "cache-hit"}: true, {"keys", "key"}: true,
		{"tsan-options", "asan-options"}: false, {"py312", "py311"}: false, {"KEY_B", "KEY_A"}: false, {"os", "is"}: false, {"vresoin", "version"}: false,
	} {
		if _, got := p.Slip(pair[0], pair[1:]); got != want {
			t.Errorf("is %q a slip of %q? got %v", pair[0], pair[1], got)
		}
	}
}
