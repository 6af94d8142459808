// Package payload describes github.event for each workflow trigger: the union over all its activity types.
// The facts come from GitHub's OpenAPI description of webhooks (npm's @octokit/openapi-webhooks, MIT), which has
// gaps: a field that is missing here may still exist.
package payload

import (
	_ "embed"
	"iter"
	"strings"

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
	spec, ok := table.Find(data, "on:"+name)
	return Field{spec}, ok
}

// Get returns a field of an object, ignoring case as expressions do.
func (f Field) Get(name string) (Field, bool) {
	for entry := range f.entries('.') {
		if n := len(name); len(entry) > n && entry[n] == '=' && strings.EqualFold(entry[:n], name) {
			return Field{entry[n+1:]}, true
		}
	}
	return Field{}, false
}

// Names lists the fields of an object in alphabetical order.
func (f Field) Names() []string {
	var names []string
	for entry := range f.entries('.') {
		name, _, _ := strings.Cut(entry, "=")
		names = append(names, name)
	}
	return names
}

// Item returns the element of an array, if it is described.
func (f Field) Item() (Field, bool) {
	for spec := range f.entries('[') {
		return Field{spec}, true
	}
	return Field{}, false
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
func (f Field) Open() bool {
	for range f.entries('*') {
		return true
	}
	return false
}

// Values lists the strings that the field can hold, or nothing if it can hold any.
func (f Field) Values() []string {
	var values []string
	for value := range f.entries('=') {
		values = append(values, value)
	}
	return values
}

func (f Field) entries(mark byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		_, name, ok := strings.Cut(f.spec, ":")
		if !ok {
			return
		}
		record, _ := table.Find(data, name)
		for entry := range strings.SplitSeq(record, "\t") {
			if entry[0] == mark && !yield(entry[1:]) {
				return
			}
		}
	}
}
