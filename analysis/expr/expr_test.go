package expr

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"workflowls/internal/corpus"
	"workflowls/schema"
)

// in is an environment of whole contexts.
func in(contexts Value) Env {
	return func(n *Node) (Value, bool) {
		if n.Op != Context {
			return Null, false
		}
		return contexts.member(String(n.Name))
	}
}

func run(text string, env Env) (Value, *Error) {
	tree, err := Parse(text)
	if err != nil {
		return Null, err
	}
	return Eval(tree, env)
}

func TestEval(t *testing.T) {
	env := in(Object([]string{"s", "b", "os", "x"},
		[]Value{Unknown(schema.String), Unknown(schema.Bool), OneOfStrings("linux", "mac"), Unknown(schema.Any)}))
	for text, want := range map[string]string{
		"'true' == true":                       "false",
		"null == ''":                           "true",
		"'0x10' == 16 && '10' < '9'":           "true",
		"0xFFFFFFFF":                           "-1",
		"format('{0} {{{1}}}', 3.10, 1e15)":    "'3.1 {1E+15}'",
		"fromJSON('[{\"a\":1},{}]').*.A":       "[1]",
		"join(fromJSON('[1,null,true]'), '-')": "'1--true'",
		"case(1 > 2, 'a', 'b')":                "'b'",
		"s && 'a' || 'b'":                      "'a' or 'b'",
		"s && '' || 'b'":                       "'b'",
		"b == 'true'":                          "false",
		"os == 'windows'":                      "false",
		"os != 'mac'":                          "unknown boolean",
		"format('{0}-x', os)":                  "'linux-x' or 'mac-x'",
		"!format('{0}-x', s)":                  "false",
		"s.field":                              "null",
		"x.*.name":                             "unknown array",
		"b && fromJSON('')":                    "false or unknown value",
	} {
		if got, err := run(text, env); err != nil || got.String() != want {
			t.Errorf("%s: got %v (%v), want %s", text, got, err, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		`a == "b c"`:                    "single quotes",
		"a = 1":                         "write `==`",
		"a === 1":                       "no `===`",
		"1 + 1":                         "arithmetic",
		"a.":                            "property's name",
		"'a":                            "never closed",
		"startWith(1, 2)":               "no function",
		"format('{1}', 1)":              "uses {1}",
		"case('a', 1, 2)":               "must be a boolean",
		strings.Repeat("!", 51) + "1":   "deeper",
		strings.Repeat("(", 30000):      "21000",
		strings.Repeat("(", 20000) + "": "ends here",
	} {
		if _, err := run(text, in(Null)); err == nil || !strings.Contains(err.Message, want) {
			t.Errorf("%.30s: got %v, want %q", text, err, want)
		}
	}
}

func TestNextEndsAnOpenExpressionWithItsLine(t *testing.T) {
	const text = "a ${{ '}}' }} ${{ b.\n${{ c }}"
	var got []string
	for e, ok := Next(text, 0); ok; e, ok = Next(text, e.End) {
		got = append(got, fmt.Sprint(e.Body.In(text), e.Closed))
	}
	if want := []string{" '}}' true", " b.false", " c true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func randomExpression(rng *rand.Rand, depth int) string {
	forms := []string{"a", "b", "c", "''", "'x'", "0", "1", "true", "null", "'[1]'"}
	if depth > 0 {
		forms = []string{"(@ && @)", "(@ || @)", "(@ && @ || @)", "!@", "(@ == @)", "(@ != @)", "(@ < @)", "(@).k", "(@)[@]", "(@).*", "contains(@, @)",
			"startsWith(@, @)", "format('{0}{1}', @, @)", "format('-{0}', @)", "join(@, @)", "toJSON(@)", "fromJSON(@)", "case(@ == @, @, @)"}
	}
	text := forms[rng.IntN(len(forms))]
	for strings.Contains(text, "@") {
		text = strings.Replace(text, "@", randomExpression(rng, rng.IntN(depth)), 1)
	}
	return text
}

// admits reports whether a partial result allows for a plain one.
func admits(partial, plain Value) bool {
	return slices.ContainsFunc(partial.Alternatives(), func(v Value) bool {
		if v.form == unknown {
			return v.kinds.Has(plain.kinds) && v.MayBe(plain.MayBe(true))
		}
		return v.Same(plain) || v.Is(plain.kinds&schema.Collection) && slices.EqualFunc(v.Items(), plain.Items(), admits)
	})
}

func TestPartialResultsHoldForAnyFilling(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	pool := []Value{Null, Bool(true), Bool(false), Number(0), Number(1), String(""), String("x"), String("1"), String("k"),
		Array(String("x"), Number(1)), Object([]string{"k"}, []Value{String("x")}), Array(Object([]string{"k"}, []Value{Number(1)}))}
	names := []string{"a", "b", "c"}
	known := 0
	for range 30000 {
		var filling, blurred []Value
		for range names {
			v := pool[rng.IntN(len(pool))]
			filling = append(filling, v)
			blurred = append(blurred, []Value{v, Unknown(schema.Any), Unknown(v.kinds), OneOf(v, pool[rng.IntN(len(pool))])}[rng.IntN(4)])
		}
		text := randomExpression(rng, 3)
		partial, certainErr := run(text, in(Object(names, blurred)))
		plain, err := run(text, in(Object(names, filling)))
		if certainErr != nil && err == nil || err == nil && !admits(partial, plain) {
			t.Fatalf("%s gives %v (%v) on %v, but %v on %v", text, partial, certainErr, blurred, plain, filling)
		}
		if partial.IsKnown() {
			known++
		}
	}
	if known < 10000 {
		t.Errorf("only %d results were known", known)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a.b['c'] == format('{0}', !x.*) && (1 || fromJSON('[1]')[0])")
	f.Fuzz(func(t *testing.T, text string) {
		tree, _ := Parse(text)
		for n := range tree.All() {
			if n.Outer.Start < 0 || n.Start > n.End || n.Outer.End > len(text) {
				t.Fatalf("span %v", n.Span)
			}
		}
		value, _ := Eval(tree, func(n *Node) (Value, bool) { return Unknown(schema.Any), n.Op == Context })
		_ = value.String()
	})
}

func TestCorpusConformance(t *testing.T) {
	count := 0
	for _, path := range corpus.Glob(t, "expressions/*.json") {
		var groups map[string][]struct {
			Expr     string
			Contexts json.RawMessage
			Result   struct {
				Kind  string
				Value json.RawMessage
			}
			Err *struct{ Kind string }
		}
		if err := json.Unmarshal([]byte(corpus.Read(t, path)), &groups); err != nil {
			t.Fatal(err)
		}
		for _, cases := range groups {
			for _, c := range cases {
				count++
				contexts, _ := ParseJSON(string(c.Contexts))
				got, err := run(c.Expr, in(contexts))
				if c.Err != nil {
					if err == nil || []string{"lexing", "parsing", "evaluation"}[err.Stage] != c.Err.Kind {
						t.Errorf("%.80s: got %+v, want a %s error", c.Expr, err, c.Err.Kind)
					}
					continue
				}
				want, _ := ParseJSON(string(c.Result.Value))
				if err != nil || !strings.EqualFold(got.kinds.String(), c.Result.Kind) || got.JSON() != want.JSON() && got.JSON() != want.text {
					t.Errorf("%.80s: got %v (%v), want %s %v", c.Expr, got, err, c.Result.Kind, want)
				}
			}
		}
	}
	t.Logf("%d cases", count)
}
