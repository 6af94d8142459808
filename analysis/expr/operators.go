package expr

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"workflowls/schema"
)

// cross applies f to each pair of alternatives.
func cross(a, b Value, f func(a, b Value) Value) Value {
	if a.few() == nil && b.few() == nil {
		return f(a, b)
	}
	results := make([]Value, 0, 8)
	for _, a := range a.Alternatives() {
		for _, b := range b.Alternatives() {
			if result := f(a, b); !slices.ContainsFunc(results, result.Same) {
				if results = append(results, result); len(results) > maxAlternatives {
					return Unknown(schema.Any)
				}
			}
		}
	}
	return OneOf(results...)
}

// Equal is the loose `==`.
func Equal(a, b Value) Value { return compare("==", a, b) }

// Negate is `!`.
func Negate(v Value) Value {
	if truth := v.Truth(); truth.form == single {
		return Bool(truth.number == 0)
	}
	return Unknown(schema.Bool)
}

func compare(op string, a, b Value) Value {
	if op == "!=" {
		return Negate(Equal(a, b))
	}
	return cross(a, b, func(a, b Value) Value {
		switch {
		case a.form == single && b.form == single:
			return Bool(holds(op, a, b))
		case incomparable(a, b), incomparable(b, a):
			return Bool(false)
		}
		return Unknown(schema.Bool)
	})
}

// incomparable reports whether a is NaN to every kind that b may have.
func incomparable(a, b Value) bool {
	return !a.kinds.Has(b.kinds) && (a.kinds.Only(schema.Collection) || a.form == single && math.IsNaN(a.Number()))
}

func holds(op string, a, b Value) bool {
	x, y := 0.0, 0.0
	switch {
	case a.kinds == b.kinds && a.parts != nil:
		return op != "<" && op != ">" && a.parts == b.parts
	case a.kinds == schema.String && b.kinds == schema.String:
		x = float64(compareFolded(a.text, b.text))
	default:
		x, y = a.Number(), b.Number()
	}
	return strings.HasSuffix(op, "=") && x == y || op[0] == '<' && x < y || op[0] == '>' && x > y
}

// fold upper-cases as .NET's ordinal comparison does, which keeps the dotless i and the long s apart from I and S.
func fold(text string) string { return strings.Map(upper, text) }

func upper(r rune) rune {
	if r == 'ı' || r == 'ſ' {
		return r
	}
	return unicode.ToUpper(r)
}

func compareFolded(a, b string) int {
	for i := range min(len(a), len(b)) {
		if a[i]|b[i] >= 0x80 {
			return strings.Compare(fold(a[i:]), fold(b[i:]))
		}
		if x, y := upper(rune(a[i])), upper(rune(b[i])); x != y {
			return int(x - y)
		}
	}
	return len(a) - len(b)
}

// Get is `v[key]`, and so `v.key` too.
func (v Value) Get(key Value) Value {
	return cross(v, key, func(v, key Value) Value {
		if !v.filtered {
			found, _ := v.member(key)
			return found
		}
		return v.mapFiltered(func(item Value) ([]Value, bool) {
			found, ok := item.member(key)
			if !ok {
				return nil, true
			}
			return []Value{found}, item.form == single && key.form == single
		})
	})
}

// member returns null and false where there is certainly none.
func (v Value) member(key Value) (Value, bool) {
	switch {
	case !v.kinds.Has(schema.Collection), key.kinds.Only(schema.Collection):
		return Null, false
	case v.form != single:
		return Unknown(schema.Any), true
	case key.form != single:
		return OneOf(append([]Value{Null}, v.parts.values...)...), true
	case v.kinds == schema.Object:
		name := key.Text()
		if i := slices.IndexFunc(v.parts.keys, func(k string) bool { return compareFolded(k, name) == 0 }); i >= 0 {
			return v.parts.values[i], true
		}
	default:
		if i := math.Floor(key.Number()); i >= 0 && i < float64(len(v.parts.values)) {
			return v.parts.values[int(i)], true
		}
	}
	return Null, false
}

// star is `v.*`.
func (v Value) star() Value {
	return cross(v, Null, func(v, _ Value) Value {
		if !v.filtered {
			v = Array(v)
		}
		return v.mapFiltered(func(item Value) ([]Value, bool) {
			return item.Items(), item.form == single || !item.kinds.Has(schema.Collection)
		})
	})
}

// mapFiltered joins what f gives for each element into a filtered array, which is unknown unless f is sure of all.
func (v Value) mapFiltered(f func(item Value) (results []Value, sure bool)) Value {
	result := Value{kinds: schema.Array, filtered: true}
	if v.form != single {
		return result
	}
	var all []Value
	for _, item := range v.Items() {
		results, sure := f(item)
		if !sure {
			return result
		}
		all = append(all, results...)
	}
	result = Array(all...)
	result.filtered = true
	return result
}

// Concat joins the values' texts, as GitHub does with the text around and between expressions.
func Concat(values ...Value) Value {
	result := String("")
	for i := 0; i < len(values); i++ {
		next := values[i]
		// A run of certain parts is joined at once, to keep a long text linear.
		if next.form == single {
			var run strings.Builder
			for ; i < len(values) && values[i].form == single && run.Len() <= maxText; i++ {
				run.WriteString(values[i].Text())
			}
			next, i = String(run.String()), i-1
		}
		result = cross(result, next, func(a, b Value) Value {
			if a.form == single && b.form == single && len(a.text) <= maxText {
				return String(a.text + b.Text())
			}
			return Value{kinds: schema.String, truthy: !a.MayBe(false) || !b.MayBe(false) || b.Text() != ""}
		})
		if result.kinds != schema.String {
			result = Unknown(schema.String)
		}
	}
	return result
}
