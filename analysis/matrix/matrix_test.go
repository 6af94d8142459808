package matrix_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// build reads a job with this `strategy`.
func build(tb testing.TB, strategy string) (*workflow.File, *workflow.Job) {
	tb.Helper()
	f := workflow.Build(syntax.Parse("on: push\njobs:\n  j:\n    strategy: "+strategy+"\n"), workflow.Options{})
	if len(f.Errors) > 0 {
		tb.Fatal(strategy, f.Errors)
	}
	return f, f.Jobs[0]
}

func expand(tb testing.TB, keys string) *workflow.Matrix {
	tb.Helper()
	_, job := build(tb, "{matrix: {"+keys+"}}")
	return job.Matrix
}

// spell writes the legs as `a=1 b='x'; a=2 b='x'`.
func spell(legs []*matrix.Leg) string {
	var all []string
	for _, leg := range legs {
		var cells []string
		for _, cell := range leg.Cells {
			cells = append(cells, cell.Key+"="+cell.Value.String())
		}
		all = append(all, strings.Join(cells, " "))
	}
	return strings.Join(all, "; ")
}

const (
	systems = "sys: [{os: win, sh: msys}, {os: linux, sh: bash}], mode: [debug, release], "
	win     = "sys={os: 'win', sh: 'msys'} "
	linux   = "sys={os: 'linux', sh: 'bash'} "
)

func TestLegs(t *testing.T) {
	for _, c := range []struct{ name, matrix, legs, lastName string }{
		{"the first axis is slowest", "os: [a, b], v: [1, 2, 3]", "os='a' v=1; os='a' v=2; os='a' v=3; os='b' v=1; os='b' v=2; os='b' v=3", "j (b, 3)"},
		{"a list around a mapping excludes nothing", systems + "exclude: [{sys: [{os: win}], mode: debug}]",
			win + "mode='debug'; " + win + "mode='release'; " + linux + "mode='debug'; " + linux + "mode='release'", "j (linux, bash, release)"},
		{"part of a mapping excludes", systems + "exclude: [{sys: {os: win}, mode: debug}]",
			win + "mode='release'; " + linux + "mode='debug'; " + linux + "mode='release'", ""},
		{"loose equality", "arch: [x64, arm64], py: ['3.1', '3.10', '3.11'], exclude: [{arch: ARM64}, {py: 3.10}]", "arch='x64' py='3.11'", "j (x64, 3.11)"},
		{"extras, then added jobs", "os: [a, b], v: [1, 2], include: [{tag: base}, {v: 2, tag: new}, {os: c}, {os: c, v: 2}]",
			"os='a' v=1 tag='base'; os='a' v=2 tag='new'; os='b' v=1 tag='base'; os='b' v=2 tag='new'; os='c'; os='c' v=2", "j (c, 2)"},
		{"added back, axis keys first", "os: [a, b], v: [1, 2], exclude: [{os: b}], include: [{tag: x, v: 2, os: b}]", "os='a' v=1; os='a' v=2; v=2 os='b' tag='x'", "j (2, b, x)"},
		{"no axes", "include: [{os: a, v: 1}, {os: a}, {os: a}]", "os='a' v=1; os='a'; os='a'", "j (a)"},
		{"no field is added inside a mapping", systems + "include: [{sys: {os: linux}, k: 2}, {sys: {os: win, x: 1}}]",
			win + "mode='debug'; " + win + "mode='release'; " + linux + "mode='debug' k=2; " + linux + "mode='release' k=2; sys={os: 'win', x: 1}", "j (win, 1)"},
		{"zero-like values", "f: [true, false, 'false', '', 0, null], exclude: [{f: false}]", "f=true; f='false'", "j (false)"},
		{"lists by position", "n: [[a, b], [a, c], [b, a]], os: [x, y], exclude: [{n: [a]}, {os: [x, y]}]", "n=['b', 'a'] os='x'; n=['b', 'a'] os='y'", "j (b, a, y)"},

		{"the place of the lists", "include: [{a: 3}], exclude: [{a: 1}], a: [1, 2]", "a=2; a=3", ""},
		{"equal jobs stay", "a: [1, 1], include: [], exclude: []", "a=1; a=1", ""},
		{"keys ignore case", "Os: [{K: a}, {K: b}], exclude: [{oS: {k: A}}]", "Os={K: 'b'}", ""},
		{"Include is an axis", "Include: [1], Exclude: [2]", "Include=1 Exclude=2", ""},
		{"quoted numbers are text", "v: ['3.1', '3.10'], exclude: [{v: '3.10'}]", "v='3.1'", ""},
		{"true is 1", "v: ['true', 1, '1', true], exclude: [{v: true}]", "v='true'", ""},
		{"a missing path is zero-like", "v: [{a: 1}, {b: 1}], exclude: [{v: {b: ''}}]", "v={b: 1}", ""},
		{"an unknown nested key", "v: [{a: 1}], exclude: [{v: {b: 1}}]", "v={a: 1}", ""},
		{"any depth", "v: [{a: {b: 1, c: 1}}, {a: {b: 2}}], exclude: [{v: {a: {b: 1}}}]", "v={a: {b: 2}}", ""},
		{"a list against numbered keys", "v: [{0: a}, {1: a}], exclude: [{v: [a]}]", "v={1: 'a'}", ""},
		{"a scalar against a collection", "v: [{a: a}, [a]], exclude: [{v: a}, {v: ''}]", "v={a: 'a'}; v=['a']", ""},
		{"no leaves match all", "a: [1, 2], b: [1, 2], exclude: [{a: {}, b: 1}], include: [{a: [], k: 1}]", "a=1 b=2 k=1; a=2 b=2 k=1", ""},
		{"a dotted key is one key", "v: [{a: 1}], include: [{v.a: 2}]", "v={a: 1} v.a=2", ""},
		{"added jobs are not excluded", "arch: [x64], exclude: [{arch: ARM64}], include: [{arch: ARM64}]", "arch='x64'; arch='ARM64'", ""},
		{"the axis keeps its spelling", "os: [Linux], v: ['1'], include: [{OS: linux, v: 1, k: 1}]", "os='Linux' v='1' k=1", "j (Linux, 1)"},
		{"extras are replaced whole", "a: [1], include: [{k: {x: 1}}, {K: {y: 2}}]", "a=1 K={y: 2}", ""},
		{"no survivor to extend", "a: [1], exclude: [{a: 1}], include: [{k: 1}]", "k=1", ""},
		{"added jobs are not extended", "a: [1], include: [{a: 2}, {a: 2, k: 1}]", "a=1; a=2; a=2 k=1", ""},
		{"all excluded", "a: [1], exclude: [{a: 1}]", "", "j"},

		{"computed axis", `a: '${{ fromJSON(''[1, 2]'') }}'`, "a=1; a=2", ""},
		{"computed entries", `a: [1, 2], exclude: '${{ fromJSON(''[{"a": 1}]'') }}', include: ['${{ fromJSON(''{"k": 1}'') }}']`, "a=2 k=1", ""},
		{"splice", `a: [0, '${{ fromJSON(''[1, [2]]'') }}', [3]]`, "a=0; a=1; a=[2]; a=[3]", ""},
		{"insert", `a: [1], '${{ insert }}': '${{ fromJSON(''{"b": [2, 3]}'') }}'`, "a=1 b=2; a=1 b=3", ""},
		{"an unknown value", "a: ['${{ github.sha }}', b], c: ['${{ vars.C }}']", "a=unknown string c=unknown string or null; a='b' c=unknown string or null", "j (b, ?)"},

		{"empty values are not named", "a: [null], b: ['']", "a=null b=''", "j"},
		{"numbers are reprinted", "a: [3.10], b: [3.0]", "a=3.1 b=3", "j (3.1, 3)"},
		{"long names are cut", "a: [" + strings.Repeat("x", 97) + "]", "a='" + strings.Repeat("x", 97) + "'", "j (" + strings.Repeat("x", 94) + "..."},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := expand(t, c.matrix)
			if got := spell(m.Legs); got != c.legs || int(m.Count) != len(m.Legs) || m.Faults != nil {
				t.Fatalf("%v jobs, faults %v\n got %s\nwant %s", m.Count, m.Faults, got, c.legs)
			}
			if got := m.Legs[len(m.Legs)-1].Name("j"); c.lastName != "" && got != c.lastName {
				t.Errorf("the last is named %q, want %q", got, c.lastName)
			}
		})
	}
}

func TestStrategies(t *testing.T) {
	for strategy, want := range map[string]string{
		`{fail-fast: false}`:                                                   "none",
		`${{ fromJSON('{"fail-fast":false}') }}`:                               "none",
		`${{ fromJSON('{"matrix":{"a":[1,2]}}') }}`:                            "2 jobs",
		`{matrix: '${{ fromJSON(''{"a":[1,2,3]}'') }}'}`:                       "3 jobs",
		`{matrix: '${{ fromJSON(vars.M) }}'}`:                                  "an unknown number of jobs",
		`{matrix: {a: [1, '${{ fromJSON(vars.A) }}']}}`:                        "an unknown number of jobs",
		`{matrix: {a: [x, y], exclude: [{a: '${{ vars.A }}'}]}}`:               "an unknown number of jobs",
		`{matrix: {a: [x, y], b: [1], exclude: [{a: '${{ vars.A }}', b: 2}]}}`: "2 jobs",
		`{matrix: {}}`:                                       "this matrix has no axis and no include entry",
		`{matrix: {include: []}}`:                            "this matrix has no axis and no include entry",
		`{matrix: {a: [], include: [{a: 1}]}}`:               `the axis "a" has no values`,
		`{matrix: {a: '${{ fromJSON(''[]'') }}'}}`:           `the axis "a" has no values`,
		`{matrix: {a: '${{ null }}'}}`:                       `"a" must be a list, and this expression gives nothing`,
		`{matrix: {a: [1], include: [{}]}}`:                  "this entry of include is empty",
		`{matrix: {a: [1], exclude: [{}]}}`:                  "this entry of exclude is empty",
		`{matrix: {include: [{a: 1}], exclude: [{a: 1}]}}`:   `exclude names "a", which is no axis of this matrix`,
		`{matrix: {a: [{b: 1}], exclude: [{a.b: 1}]}}`:       `exclude names "a.b", which is no axis of this matrix`,
		`{matrix: '${{ github.sha }}'}`:                      `"matrix" must be a mapping, and this expression gives a string; fromJSON() reads JSON text`,
		`{matrix: '${{ fromJSON(''{"a":1}'') }}'}`:           `"a" must be a list, and this expression gives a number`,
		`{matrix: {include: '${{ fromJSON(''[true]'') }}'}}`: "an entry of include must be a mapping, and this expression gives a boolean",
	} {
		got := "none"
		if _, job := build(t, strategy); job.Matrix != nil && job.Matrix.Faults != nil {
			got = job.Matrix.Faults[0].Message
		} else if job.Matrix != nil {
			got = job.Matrix.Size()
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", strategy, got, want)
		}
	}
}

func TestJobNames(t *testing.T) {
	for name, want := range map[string]string{
		"Test":                    "Test (2)",
		"Test on ${{ matrix.a }}": "Test on 2",
		"${{ matrix.b }}":         "j (2)",
		"${{ strategy.job-index }} of ${{ strategy.job-total }}": "1 of 2",
	} {
		f, job := build(t, "{matrix: {a: [1, 2], include: [{a: 1, b: x}]}}\n    name: "+name)
		if got := f.LegName(job, job.Legs()[1]); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

// wide writes axes of ten values, and for each axis after the first, what excludes gives.
func wide(axes int, excludes func(axis, value int) []string) string {
	var keys, entries []string
	for axis := range axes {
		keys = append(keys, fmt.Sprintf("a%d: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]", axis))
		for value := 0; value < 10 && axis > 0 && excludes != nil; value++ {
			entries = append(entries, excludes(axis, value)...)
		}
	}
	return strings.Join(keys, ", ") + ", exclude: [" + strings.Join(entries, ", ") + "]"
}

// tiedTo excludes all combinations in which an axis differs from another.
func tiedTo(other func(axis int) int) func(axis, value int) []string {
	return func(axis, value int) (entries []string) {
		for differs := range 10 {
			if differs != value {
				entries = append(entries, fmt.Sprintf("{a%d: %d, a%d: %d}", other(axis), differs, axis, value))
			}
		}
		return entries
	}
}

var large = []struct{ name, matrix, size string }{
	{"crossed", wide(12, nil), "1000000000000 jobs"},
	{"one value left on each axis", wide(12, func(axis, value int) []string {
		return []string{fmt.Sprintf("{a%d: %d}", axis, max(value, 1))}
	}), "10 jobs"},
	{"each tied to the one before", wide(12, tiedTo(func(axis int) int { return axis - 1 })), "10 jobs"},
	{"each tied to the first", wide(12, tiedTo(func(int) int { return 0 })), "10 jobs"},
	{"past any float", wide(400, nil), "more than 10^15 jobs"},
	{"tied far apart", farApart(), "too many combinations to count"},
}

// farApart ties each of twelve axes to one of twelve later ones, so that counting must remember all their values.
func farApart() string {
	return wide(24, func(axis, value int) []string {
		if axis < 12 {
			return nil
		}
		return []string{fmt.Sprintf("{a%d: %d, a%d: %d}", axis-12, value, axis, value)}
	})
}

func TestLargeMatrices(t *testing.T) {
	for _, c := range large {
		if m := expand(t, c.matrix); m.Size() != c.size || (m.Legs != nil) != (c.size == "10 jobs") {
			t.Errorf("%s: got %s with %d listed, want %s", c.name, m.Size(), len(m.Legs), c.size)
		}
	}
	const square = "a: [1, 2, 3, 4], b: [1, 2, 3, 4], c: [1, 2, 3, 4], d: [1, 2, 3, 4]"
	if m := expand(t, square); len(m.Legs) != 256 {
		t.Errorf("at the limit, %d jobs are listed", len(m.Legs))
	}
	if m := expand(t, square+", include: [{a: 5}]"); m.Count != 257 || m.Legs != nil {
		t.Errorf("past the limit: %v jobs, %d listed", m.Count, len(m.Legs))
	}
}

func BenchmarkExpand(b *testing.B) {
	for _, c := range large {
		m := expand(b, c.matrix)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				m.Expand()
			}
		})
	}
}

// fits is the rule for one value, written apart from the product's.
func fits(pattern, value expr.Value) bool {
	if pattern.Is(schema.Scalar) {
		return expr.Equal(pattern, value).MayBe(true)
	}
	for i, item := range pattern.Items() {
		step := expr.Number(float64(i))
		if pattern.Is(schema.Object) {
			step = expr.String(pattern.Keys()[i])
		}
		if !fits(item, value.Get(step)) {
			return false
		}
	}
	return true
}

// naive lists the whole cross product, as GitHub does.
func naive(m *matrix.Matrix) (legs []*matrix.Leg, removes, extends []float64) {
	for i, axis := range m.Axes {
		if i == 0 {
			legs = []*matrix.Leg{{}}
		}
		var next []*matrix.Leg
		for _, leg := range legs {
			for _, cell := range axis.Cells {
				next = append(next, &matrix.Leg{Cells: append(slices.Clone(leg.Cells), cell)})
			}
		}
		legs = next
	}
	isExtra := func(c *matrix.Cell) bool { return m.Axis(c.Key) < 0 }
	matching := func(entry *matrix.Entry) []*matrix.Leg {
		return slices.DeleteFunc(slices.Clone(legs), func(leg *matrix.Leg) bool {
			return slices.ContainsFunc(entry.Cells, func(c *matrix.Cell) bool { return !isExtra(c) && !fits(c.Value, leg.Cell(c.Key).Value) })
		})
	}
	dropped := map[*matrix.Leg]bool{}
	for _, entry := range m.Exclude {
		removes = append(removes, float64(len(matching(entry))))
		for _, leg := range matching(entry) {
			dropped[leg] = true
		}
	}
	legs = slices.DeleteFunc(legs, func(leg *matrix.Leg) bool { return dropped[leg] })
	var added []*matrix.Leg
	for _, entry := range m.Include {
		extras := slices.DeleteFunc(slices.Clone(entry.Cells), func(c *matrix.Cell) bool { return !isExtra(c) })
		if extends = append(extends, float64(len(matching(entry)))); len(matching(entry)) == 0 {
			added = append(added, &matrix.Leg{Cells: append(slices.DeleteFunc(slices.Clone(entry.Cells), isExtra), extras...)})
		}
		for _, leg := range matching(entry) {
			for _, extra := range extras {
				if at := slices.Index(leg.Cells, leg.Cell(extra.Key)); at >= 0 {
					leg.Cells[at] = extra
				} else {
					leg.Cells = append(leg.Cells, extra)
				}
			}
		}
	}
	if legs = append(legs, added...); len(legs) == 0 {
		legs = []*matrix.Leg{{}}
	}
	return legs, removes, extends
}

func randomMatrix(r *rand.Rand) string {
	values := []string{"a", "A", "b", "1", "'1'", "true", "false", "''", "null", "{k: a}", "{k: a, l: 1}", "[a]", "[a, b]", "{}"}
	several := func(least, most int, item func() string) string {
		items := make([]string, least+r.IntN(most-least+1))
		for i := range items {
			items[i] = item()
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	value := func() string { return values[r.IntN(len(values))] }
	entry := func(keys []string) func() string {
		return func() string {
			var cells []string
			for _, i := range r.Perm(len(keys))[:1+r.IntN(min(3, len(keys)))] {
				cells = append(cells, keys[i]+": "+value())
			}
			return "{" + strings.Join(cells, ", ") + "}"
		}
	}
	axes := []string{"p", "q", "r", "s", "t"}[:r.IntN(6)]
	parts := []string{"include: " + several(max(0, 1-len(axes)), 4, entry(slices.Concat(axes, []string{"x", "y"})))}
	for _, axis := range axes {
		parts = append(parts, axis+": "+several(1, 5, value))
	}
	if len(axes) > 0 {
		parts = append(parts, "exclude: "+several(0, 5, entry(axes)))
	}
	return strings.Join(parts, ", ")
}

func TestAgainstNaiveExpansion(t *testing.T) {
	r, over := rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		text := randomMatrix(r)
		m := expand(t, text)
		legs, removes, extends := naive(&m.Matrix)
		count := float64(len(legs))
		if count > schema.MaxMatrixJobs {
			legs, over = nil, over+1
		}
		if m.Count != count || spell(m.Legs) != spell(legs) || !slices.Equal(m.Removes, removes) || !slices.Equal(m.Extends, extends) {
			t.Fatalf("%s\n got %v %v %v %s\nwant %v %v %v %s", text, m.Count, m.Removes, m.Extends, spell(m.Legs), count, removes, extends, spell(legs))
		}
	}
	if over == 0 {
		t.Error("no matrix was over the limit, so counting without listing went untested")
	}
}
