package schema

import (
	"slices"
	"strings"
)

// Shape says what may stand at a place in a file. One entry here gives validation, completion and hover.
type Shape struct {
	Kinds    Kinds // String takes any scalar, which GitHub converts
	Role     Role
	Fields   []*Field // a mapping's fixed keys
	Rest     *Field   // its other keys, which the user names
	Item     *Shape   // a list's items
	Values   []Value  // the texts that a scalar may have
	Variants []*Shape // the mapping takes the one whose Marker it has; until then, Fields is their union
	Marker   string
	Noun     string // what messages call such a mapping
	Filled   bool   // an empty string, list or mapping is refused
	Open     bool   // Values are only suggestions
	AnyCase  bool   // Values ignore case
	Lax      bool   // GitHub ignores an unknown key or value here, rather than refusing the file
}

// Field is a key of a mapping.
type Field struct {
	Name     string // for a Rest field, the placeholder that GitHub's docs use
	Doc      string
	URL      string // where the docs do not follow from the key's path
	Shape    *Shape
	Contexts Contexts // allowed in the value and below, on top of those inherited
	Required bool
	Hidden   bool // accepted, but not worth offering
}

// Value is one of a scalar's fixed texts.
type Value struct{ Name, Doc string }

// Role marks the places that have a meaning beyond their shape.
type Role uint8

// The roles. Those of scalars are also set on a list of them.
const (
	NoRole           Role = iota
	JobRole               // a job's mapping
	StepRole              // a step's mapping
	EnvRole               // an `env` mapping
	WithRole              // the inputs passed to an action or a workflow
	SecretsRole           // the secrets passed to a workflow
	MatrixRole            // a `matrix` and all in it
	ConditionRole         // an expression that needs no braces
	ScriptRole            // a `run` script
	UsesRole              // of a step or a job
	NeedRole              // a job's id
	BackgroundRole        // the id of a background step
	LabelRole             // a runner's label
	ShellRole             // a `shell` value
	EnvironmentRole       // a deployment environment's name
	EventRole             // an event's name as a scalar
	CronRole              // a schedule
	ZoneRole              // a schedule's time zone
	RefFilterRole         // a pattern of branches or tags
	PathFilterRole        // a pattern of paths
	WorkflowNameRole      // a pattern of workflow names

	Roles // how many there are
)

// Field returns the fixed key of that exact name, else Rest, which may be nil.
func (s *Shape) Field(name string) *Field {
	for _, f := range s.Fields {
		if f.Name == name {
			return f
		}
	}
	return s.Rest
}

// Value returns the fixed value that text spells, or nil.
func (s *Shape) Value(text string) *Value {
	for i, v := range s.Values {
		if v.Name == text || s.AnyCase && strings.EqualFold(v.Name, text) {
			return &s.Values[i]
		}
	}
	return nil
}

// Variant returns the variant that a key with this text as its value selects, or nil.
func (s *Shape) Variant(key, text string) *Shape {
	for _, v := range s.Variants {
		if v.Marker != key {
			continue
		}
		if marker := v.Field(key).Shape; marker.Values == nil || marker.Value(text) != nil {
			return v
		}
	}
	return nil
}

// The rest of this file is the notation in which the shapes are written.

var (
	anyText    = &Shape{Kinds: String}
	filledText = &Shape{Kinds: String, Filled: true}
	boolean    = &Shape{Kinds: Bool}
	number     = &Shape{Kinds: Number}
	anyScalar  = &Shape{Kinds: Scalar}
)

func key(name string, shape *Shape, doc string) *Field {
	return &Field{Name: name, Shape: shape, Doc: doc}
}

func (f *Field) required() *Field { f.Required = true; return f }
func (f *Field) hidden() *Field   { f.Hidden = true; return f }

// in returns a copy of the field that allows the contexts.
func (f *Field) in(contexts Contexts) *Field {
	field := *f
	field.Contexts = contexts
	return &field
}

func mapping(fields ...*Field) *Shape { return &Shape{Kinds: Object, Fields: fields} }
func named(rest *Field) *Shape        { return &Shape{Kinds: Object, Rest: rest} }
func listOf(item *Shape) *Shape       { return &Shape{Kinds: Array, Item: item} }
func textOf(role Role) *Shape         { return &Shape{Kinds: String, Filled: true, Role: role} }
func oneOf(values ...Value) *Shape    { return &Shape{Kinds: String, Values: values} }

// oneOrMany takes an item or a list of them.
func oneOrMany(item *Shape) *Shape {
	shape := *item
	shape.Kinds, shape.Item = item.Kinds|Array, item
	return &shape
}

func (s *Shape) or(kinds Kinds) *Shape { s.Kinds |= kinds; return s }
func (s *Shape) filled() *Shape        { s.Filled = true; return s }
func (s *Shape) lax() *Shape           { s.Lax = true; return s }
func (s *Shape) as(role Role) *Shape   { s.Role = role; return s }

// variant is a mapping that its first key identifies.
func variant(noun string, fields ...[]*Field) *Shape {
	all := slices.Concat(fields...)
	return &Shape{Kinds: Object, Noun: noun, Marker: all[0].Name, Fields: all}
}

func keys(fields ...*Field) []*Field { return fields }

func either(noun string, role Role, variants ...*Shape) *Shape {
	union := &Shape{Kinds: Object, Noun: noun, Role: role, Variants: variants}
	for _, v := range variants {
		v.Role = role
		for _, f := range v.Fields {
			if union.Field(f.Name) == nil {
				optional := *f
				optional.Required = false
				union.Fields = append(union.Fields, &optional)
			}
		}
	}
	return union
}
