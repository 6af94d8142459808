package expr

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// Value is what an expression gives: known, one of a few, or unknown but for its kinds. An array or an
// object may hold members of all three sorts. Values are immutable.
type Value struct {
	kinds    schema.Kinds
	form     form
	truthy   bool // an unknown that is certainly truthy
	filtered bool // an array that `*` made, so access applies to each element
	number   float64
	text     string
	parts    *parts
}

type form uint8

const (
	unknown form = iota
	single
	oneOf
)

// parts holds a collection's members or the alternatives of a OneOf. Its address is a collection's identity.
type parts struct {
	keys    []string
	values  []Value
	partial bool // some member is not known
}

// maxAlternatives bounds "a few"; past it, only the kinds remain.
const maxAlternatives = 32

// Null is the null value.
var Null = Value{kinds: schema.Null, form: single}

// Bool returns a known boolean.
func Bool(b bool) Value {
	if b {
		return Value{kinds: schema.Bool, form: single, number: 1}
	}
	return Value{kinds: schema.Bool, form: single}
}

// Number returns a known number.
func Number(n float64) Value { return Value{kinds: schema.Number, form: single, number: n} }

// String returns a known string.
func String(s string) Value { return Value{kinds: schema.String, form: single, text: s} }

// Array returns an array of the items.
func Array(items ...Value) Value { return collection(schema.Array, nil, items) }

// Object returns an object whose keys, in order, have the values.
func Object(keys []string, values []Value) Value { return collection(schema.Object, keys, values) }

func collection(kind schema.Kinds, keys []string, values []Value) Value {
	partial := slices.ContainsFunc(values, func(v Value) bool { return !v.IsKnown() })
	return Value{kinds: kind, form: single, parts: &parts{keys, values, partial}}
}

// Unknown returns a value of which only the possible kinds are known.
func Unknown(kinds schema.Kinds) Value {
	if kinds == schema.Null {
		return Null
	}
	return Value{kinds: kinds}
}

// OneOf returns a value that is one of the given ones, of which there is at least one.
func OneOf(values ...Value) Value {
	if len(values) == 1 {
		return values[0]
	}
	var kinds schema.Kinds
	distinct := make([]Value, 0, len(values))
	for _, value := range values {
		kinds |= value.kinds
		for _, v := range value.Alternatives() {
			if len(distinct) <= maxAlternatives && !slices.ContainsFunc(distinct, v.Same) {
				distinct = append(distinct, v)
			}
		}
	}
	switch {
	case len(distinct) == 1:
		return distinct[0]
	case len(distinct) > maxAlternatives:
		return Unknown(kinds)
	}
	return Value{kinds: kinds, form: oneOf, parts: &parts{values: distinct}}
}

// OneOfStrings returns a value that is one of the texts.
func OneOfStrings(texts ...string) Value {
	values := make([]Value, len(texts))
	for i, text := range texts {
		values[i] = String(text)
	}
	return OneOf(values...)
}

// FromScalar returns the value of a YAML scalar, taking any `${{ }}` in it as text.
func FromScalar(n *syntax.Node) Value {
	switch n.Kind {
	case schema.Null:
		return Null
	case schema.Bool:
		return Bool(n.IsTrue())
	case schema.Number:
		number, _ := n.Number()
		return Number(number)
	}
	return String(n.Text)
}

// Kinds returns the kinds that the value may have.
func (v Value) Kinds() schema.Kinds { return v.kinds }

// IsKnown reports whether the value is certain, down to its last member.
func (v Value) IsKnown() bool { return v.form == single && (v.parts == nil || !v.parts.partial) }

// Is reports whether the value is one certain scalar or collection of these kinds, whatever its members are.
func (v Value) Is(kinds schema.Kinds) bool { return v.form == single && v.kinds.Has(kinds) }

var nullAndBools = []Value{Null, Bool(false), Bool(true)}

// Alternatives returns what the value may be; some may be unknown. Do not change the result.
func (v Value) Alternatives() []Value {
	if few := v.few(); few != nil {
		return few
	}
	return []Value{v}
}

func (v Value) few() []Value {
	switch {
	case v.form == oneOf:
		return v.parts.values
	case v.form == single:
	case v.kinds == schema.Bool:
		return nullAndBools[1:]
	case v.kinds == schema.Bool|schema.Null:
		return nullAndBools
	}
	return nil
}

// Choices returns all that the value may be, or nil if any of it is unknown.
func (v Value) Choices() []Value {
	all := v.Alternatives()
	if slices.ContainsFunc(all, func(v Value) bool { return !v.IsKnown() }) {
		return nil
	}
	return all
}

// Items returns the members of a certain array or object.
func (v Value) Items() []Value {
	if !v.Is(schema.Collection) {
		return nil
	}
	return v.parts.values
}

// Keys returns the keys of a certain object, in the order of Items.
func (v Value) Keys() []string {
	if !v.Is(schema.Object) {
		return nil
	}
	return v.parts.keys
}

// Same reports whether two values say exactly the same, unlike the loose Equal.
func (v Value) Same(other Value) bool {
	if v.kinds != other.kinds || v.form != other.form || v.truthy != other.truthy || v.filtered != other.filtered ||
		v.text != other.text || math.Float64bits(v.number) != math.Float64bits(other.number) {
		return false
	}
	return v.parts == other.parts || slices.Equal(v.parts.keys, other.parts.keys) && slices.EqualFunc(v.parts.values, other.parts.values, Value.Same)
}

// MayBe reports whether the value can be truthy (for true) or falsy (for false).
func (v Value) MayBe(truth bool) bool {
	switch {
	case v.form == oneOf:
		return slices.ContainsFunc(v.parts.values, func(v Value) bool { return v.MayBe(truth) })
	case v.truthy, v.kinds.Only(schema.Collection):
		return truth
	case v.form == unknown:
		return true
	case v.kinds == schema.String:
		return truth == (v.text != "")
	}
	return truth == (v.number != 0 && !math.IsNaN(v.number))
}

// Truth returns the value as a boolean, known if it can go only one way.
func (v Value) Truth() Value {
	if can := v.MayBe(true); can != v.MayBe(false) {
		return Bool(can)
	}
	return Unknown(schema.Bool)
}

// when returns the alternatives that remain once the value is found truthy or falsy.
func (v Value) when(truth bool, into []Value) []Value {
	for _, v := range v.Alternatives() {
		switch {
		case !v.MayBe(truth):
		case v.form == single:
			into = append(into, v)
		case truth:
			v.kinds, v.truthy = v.kinds&^schema.Null, true
			into = append(into, v)
		default:
			for _, falsy := range []Value{Null, Bool(false), Number(0), Number(math.NaN()), String("")} {
				if v.kinds.Has(falsy.kinds) {
					into = append(into, falsy)
				}
			}
		}
	}
	return into
}

// Number converts a certain value as GitHub does.
func (v Value) Number() float64 {
	switch {
	case v.kinds.Has(schema.Collection):
		return math.NaN()
	case v.kinds != schema.String:
		return v.number
	}
	if text := strings.TrimSpace(v.text); text != "" {
		return parseNumber(text)
	}
	return 0
}

func parseNumber(text string) float64 {
	switch text {
	case "Infinity", "+Infinity":
		return math.Inf(1)
	case "-Infinity":
		return math.Inf(-1)
	}
	if number, err := syntax.ParseNumber(text); err == nil {
		return number
	}
	return math.NaN()
}

// Text converts a certain value as GitHub does.
func (v Value) Text() string {
	switch {
	case v.form != single:
		return ""
	case v.kinds == schema.Bool:
		return strconv.FormatBool(v.number != 0)
	case v.kinds == schema.Array:
		return "Array"
	case v.kinds == schema.Object:
		return "Object"
	case v.kinds != schema.Number:
		return v.text
	case v.number == 0:
		return "0"
	case math.IsInf(v.number, 1):
		return "Infinity"
	case math.IsInf(v.number, -1):
		return "-Infinity"
	}
	return strconv.FormatFloat(v.number, 'G', 15, 64)
}

// String shows the value to people, in the notation of expressions and on one line.
func (v Value) String() string {
	switch {
	case v.form == unknown:
		return "unknown " + strings.Replace(v.kinds.String(), "any", "value", 1)
	case v.kinds == schema.Null:
		return "null"
	case v.Is(schema.String):
		return Quote(v.text)
	case v.parts == nil:
		return v.Text()
	}
	shown := make([]string, len(v.parts.values))
	for i, item := range v.parts.values {
		if shown[i] = item.String(); v.parts.keys != nil {
			shown[i] = v.parts.keys[i] + ": " + shown[i]
		}
	}
	switch {
	case v.form == oneOf:
		return strings.Join(shown, " or ")
	case v.kinds == schema.Array:
		return "[" + strings.Join(shown, ", ") + "]"
	}
	return "{" + strings.Join(shown, ", ") + "}"
}
