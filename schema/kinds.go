// Package schema holds facts about GitHub Actions as data. It knows nothing of files, text or editors.
package schema

import "strings"

// Kinds is a set of JSON types. It types YAML nodes, expression values and payload fields alike.
type Kinds uint8

// The six kinds of value, and their common unions.
const (
	Null Kinds = 1 << iota
	Bool
	Number
	String
	Array
	Object

	Scalar     = Null | Bool | Number | String
	Collection = Array | Object
	Any        = Scalar | Collection
)

// Has reports whether the two sets share a kind.
func (k Kinds) Has(other Kinds) bool { return k&other != 0 }

// Only reports whether the set is not empty and holds nothing outside allowed.
func (k Kinds) Only(allowed Kinds) bool { return k != 0 && k&^allowed == 0 }

// String names the kinds as the expression language does, such as "string or null".
func (k Kinds) String() string {
	if k == Any {
		return "any"
	}
	return k.join([6]string{"null", "boolean", "number", "string", "array", "object"})
}

// Phrase names the kinds in YAML's terms for a sentence, such as "a string or a list".
func (k Kinds) Phrase() string {
	return k.join([6]string{"nothing", "a boolean", "a number", "a string", "a list", "a mapping"})
}

func (k Kinds) join(names [6]string) string {
	var parts []string
	for _, bit := range []int{3, 2, 1, 4, 5, 0} {
		if k.Has(1 << bit) {
			parts = append(parts, names[bit])
		}
	}
	return strings.Join(parts, " or ")
}
