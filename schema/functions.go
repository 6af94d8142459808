package schema

import "strings"

// Function is a function of the expression language.
type Function struct {
	Name     string
	Params   []string // a last name that ends in "..." repeats
	Min, Max int
	Returns  Kinds
	Needs    Contexts // what the key must allow for the call to be legal
	Doc      string
}

// FunctionsURL is GitHub's page on the functions; a function's name in lower case is its anchor.
const FunctionsURL = DocsURL + "reference/workflows-and-actions/expressions#"

// Functions lists every function, the most used first.
var Functions = []*Function{
	{"contains", []string{"search", "item"}, 2, 2, Bool, 0, "True if the array `search` has an element equal to `item`, or the string `search` has `item` somewhere in it. Case is ignored."},
	{"startsWith", []string{"text", "prefix"}, 2, 2, Bool, 0, "True if `text` begins with `prefix`. Case is ignored."},
	{"endsWith", []string{"text", "suffix"}, 2, 2, Bool, 0, "True if `text` ends with `suffix`. Case is ignored."},
	{"format", []string{"template", "value..."}, 1, 255, String, 0, "Puts the values in the place of `{0}`, `{1}` and so on. Write `{{` and `}}` for literal braces."},
	{"fromJSON", []string{"text"}, 1, 1, Any, 0, "Reads JSON text into a value. It is also the way to turn a string into a boolean or a number. Empty text is an error."},
	{"toJSON", []string{"value"}, 1, 1, String, 0, "Writes a value as JSON, on several lines."},
	{"join", []string{"array", "separator"}, 1, 2, String, 0, "Joins an array's elements into one string. The separator is a comma unless you give one."},
	{"case", []string{"test", "value", "more..."}, 3, 255, Any, 0, "Takes pairs of a test and a value, then a default, and gives the value of the first test that is true. Each test must be a real boolean."},
	{"hashFiles", []string{"pattern..."}, 1, 255, String, HashFiles, "One SHA-256 hash over the workspace files that match, or an empty string if none does. A pattern that starts with `!` excludes."},
	{"always", nil, 0, 0, Bool, Status, "Always true, so the job or step runs even after a failure or a cancellation. To stop on cancellation, use `!cancelled()`."},
	{"success", nil, 0, 255, Bool, Status, "True if no earlier step, or no needed job, has failed or been cancelled. A condition without a status function gets this one added."},
	{"failure", nil, 0, 255, Bool, Status, "True if an earlier step has failed or, on a job, any job that it depends on."},
	{"cancelled", nil, 0, 0, Bool, Status, "True if the run has been cancelled."},
}

// FindFunction returns the function of that name, case ignored, or nil.
func FindFunction(name string) *Function {
	for _, f := range Functions {
		if len(f.Name) == len(name) && strings.EqualFold(f.Name, name) {
			return f
		}
	}
	return nil
}

// Signature returns the call with its parameters' names.
func (f *Function) Signature() string { return f.Name + "(" + strings.Join(f.Params, ", ") + ")" }
