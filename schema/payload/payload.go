// Package payload describes github.event for each workflow trigger: the union over all its activity types.
// The facts come from GitHub's OpenAPI description of webhooks (npm's @octokit/openapi-webhooks, MIT), which has
// gaps: a field that is missing here may still exist.
package payload

import (
	_ "embed"
	"strings"
	"sync"

	"workflowls/schema"
	"workflowls/schema/internal/table"
)

// Each line is a trigger ("on:push") and its type, or a record's name and its tab-separated entries.
// A type is one letter of KindLetters for each kind, then ":" and a record's name if there is more to say.
// An entry is ".name=TYPE" (a field), "[TYPE" (the array's element), "=text" (a string value) or "*" (open).
//
//go:embed payloads.tsv
var data string

// KindLetters spells the bits of schema.Kinds in the data, lowest first.
const KindLetters = "zbnsao"

// Field is the type of a payload or of a value in one. Fields of the same type are equal.
type Field struct{ spec string }

// Event returns the payload of a trigger. That of workflow_call is the caller's, so it is open.
func Event(name string) (Field, bool) {
	field, ok := events()[name]
	return field, ok
}

var events = sync.OnceValue(func() map[string]Field {
	all := make(map[string]Field, len(schema.Events.Fields))
	for line := range strings.Lines(data[strings.Index(data, "\non:")+1:]) {
		name, spec, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		name, isEvent := strings.CutPrefix(name, "on:")
		if !isEvent {
			break
		}
		all[name] = Field{spec}
	}
	return all
})

// Get returns a field of an object, ignoring case as expressions do.
func (f Field) Get(name string) (Field, bool) {
	field, ok := f.record().fields[strings.ToLower(name)]
	return field, ok
}

// Names lists the fields of an object in alphabetical order. Do not change the result.
func (f Field) Names() []string { return f.record().names }

// Item returns the element of an array, if it is described.
func (f Field) Item() (Field, bool) {
	item := f.record().item
	return item, item != Field{}
}

// Kinds returns the types that the value can have. They include null if some payloads lack the field.
func (f Field) Kinds() schema.Kinds {
	var kinds schema.Kinds
	letters, _, _ := strings.Cut(f.spec, ":")
	for _, letter := range letters {
		kinds |= 1 << strings.IndexRune(KindLetters, letter)
	}
	return kinds
}

// Open reports whether this is an object with arbitrary or undescribed keys, besides any that Names lists.
func (f Field) Open() bool { return f.record().open }

// Values lists the strings that the field can hold, or nothing if it can hold any. Do not change the result.
func (f Field) Values() []string { return f.record().values }

type record struct {
	fields        map[string]Field // by name in lower case
	names, values []string
	item          Field
	open          bool
}

// records holds those that have been decoded so far, by name.
var records sync.Map

func (f Field) record() *record {
	_, name, _ := strings.Cut(f.spec, ":")
	if r, ok := records.Load(name); ok {
		return r.(*record)
	}
	line, _ := table.Find(data, name)
	r := &record{fields: make(map[string]Field, strings.Count(line, "\t."))}
	for entry := range strings.FieldsFuncSeq(line, func(c rune) bool { return c == '\t' }) {
		switch rest := entry[1:]; entry[0] {
		case '.':
			name, spec, _ := strings.Cut(rest, "=")
			r.names, r.fields[strings.ToLower(name)] = append(r.names, name), Field{spec}
		case '[':
			r.item = Field{rest}
		case '=':
			r.values = append(r.values, rest)
		case '*':
			r.open = true
		}
	}
	records.Store(name, r)
	return r
}
