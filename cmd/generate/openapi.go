package main

import (
	"encoding/json"
	"maps"
	"path"
	"slices"

	"workflowls/schema"
)

// description is the part of an OpenAPI description that tells the types of webhook payloads.
type description struct {
	Webhooks map[string]struct {
		Post struct {
			GitHub      struct{ Subcategory string } `json:"x-github"`
			RequestBody struct {
				Content map[string]struct{ Schema *jsonSchema }
			}
		}
	}
	Components struct{ Schemas map[string]*jsonSchema }
}

type jsonSchema struct {
	Ref                  string `json:"$ref"`
	Type                 typeNames
	Enum                 []any
	Properties           map[string]*jsonSchema
	Required             []string
	AdditionalProperties any
	Items                *jsonSchema
	OneOf, AnyOf, AllOf  []*jsonSchema
}

// typeNames is written as one name or a list of them.
type typeNames []string

func (t *typeNames) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(t))
}

var kindOf = map[string]schema.Kinds{
	"null": schema.Null, "boolean": schema.Bool, "integer": schema.Number, "number": schema.Number,
	"string": schema.String, "array": schema.Array, "object": schema.Object,
}

// shape is the union of the schemas that describe one value.
type shape struct {
	kinds     schema.Kinds
	fields    map[string]*shape
	item      *shape
	open      bool
	values    map[string]bool
	anyString bool
	// A field that fewer objects require than its parent has can be absent, which reads as null.
	objects, requiredBy int
}

func newShape() *shape { return &shape{fields: map[string]*shape{}, values: map[string]bool{}} }

func (s *shape) field(name string) *shape {
	if s.fields[name] == nil {
		s.fields[name] = newShape()
	}
	return s.fields[name]
}

func (s *shape) names() []string { return slices.Sorted(maps.Keys(s.fields)) }

// merge widens the shape so that it covers the schema too.
func (d *description) merge(s *shape, from *jsonSchema) {
	if from.Ref != "" {
		d.merge(s, d.Components.Schemas[path.Base(from.Ref)])
		return
	}
	variants := slices.Concat(from.OneOf, from.AnyOf, from.AllOf)
	for _, variant := range variants {
		d.merge(s, variant)
	}
	var kinds schema.Kinds
	for _, name := range from.Type {
		kinds |= kindOf[name]
	}
	if from.Properties != nil {
		kinds |= schema.Object
		s.objects++
	}
	if kinds == 0 && variants == nil {
		kinds = schema.Any
	}
	s.kinds |= kinds
	s.open = s.open || from.AdditionalProperties != nil && from.AdditionalProperties != false
	s.anyString = s.anyString || kinds.Has(schema.String) && from.Enum == nil && variants == nil
	for _, value := range from.Enum {
		if text, ok := value.(string); ok {
			s.values[text] = true
		}
	}
	for name, property := range from.Properties {
		d.merge(s.field(name), property)
		if slices.Contains(from.Required, name) {
			s.field(name).requiredBy++
		}
	}
	if from.Items != nil {
		if s.item == nil {
			s.item = newShape()
		}
		d.merge(s.item, from.Items)
	}
}
