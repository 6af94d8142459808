// Package catalog holds facts about popular actions at each of their versions, as of this release.
// A commit's facts stay true. A tag or branch may have moved since, and newer ones may exist.
package catalog

import (
	"embed"
	"iter"
	"strconv"
	"strings"
	"unsafe"

	"workflowls/schema/internal/table"
)

// One file for each repository keeps its facts on a few pages of memory. encode.go explains the format.
//
//go:embed all:data
var data embed.FS

//go:embed repositories.txt
var repositories string

//go:embed descriptions.tsv
var descriptions string

// Ref is a tag or a branch.
type Ref struct {
	Name, Commit string
	Branch       bool
}

// State is what may change about a repository as a whole.
type State struct {
	Name          string // its present owner/name, which differs from the listed one after a rename
	DefaultBranch string
	Archived      bool
}

// Action is what one action.yml declares.
type Action struct {
	Using   string
	Inputs  []Input
	Outputs []string
}

// Input is one input of an action.
type Input struct {
	Name, Default                    string
	HasDefault, Required, Deprecated bool
}

// Repository is the encoded facts of one repository. The zero value knows nothing.
type Repository string

// Listed yields each repository as owner/name, most used first, with any commits to keep that no ref points to.
func Listed() iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for line := range strings.Lines(repositories) {
			if words := strings.Fields(line); len(words) > 0 && line[0] != '#' && !yield(words[0], words[1:]) {
				return
			}
		}
	}
}

// FileName returns the name of a repository's file in the folder data.
func FileName(repo string) string {
	return strings.ToLower(strings.Replace(repo, "/", "@", 1)) + ".tsv"
}

// Open returns the repository owner/name, in any case, or "" if the catalog lacks it.
func Open(repo string) Repository {
	text, _ := data.ReadFile("data/" + FileName(repo))
	return Repository(unsafe.String(unsafe.SliceData(text), len(text))) // ReadFile has made a copy already
}

// Describe returns one line on an input of the action owner/name/path or, for the input "", on the action itself.
// Only the most used actions have them.
func Describe(action, input string) string {
	if input != "" {
		action += ":" + input
	}
	line, _ := table.Find(descriptions, strings.ToLower(action))
	return line
}

func (r Repository) find(key string) string {
	value, _ := table.Find(string(r), key)
	return value
}

// State returns the state of the repository.
func (r Repository) State() State {
	name, rest, _ := strings.Cut(r.find(stateKey), "\t")
	branch, _, archived := strings.Cut(rest, "\t")
	return State{name, branch, archived}
}

// Refs lists the tags and branches, in no useful order.
func (r Repository) Refs() []Ref {
	refs := make([]Ref, 0, strings.Count(string(r), "\n"+commitKey)*5/4)
	for line := range strings.Lines(string(r)) {
		if line[0] != commitKey[0] {
			continue
		}
		commit, rest, _ := strings.Cut(line[1:len(line)-1], "\t")
		_, names, _ := strings.Cut(rest, "\t")
		for name := range strings.FieldsSeq(names) {
			name, branch := strings.CutPrefix(name, branchMark)
			refs = append(refs, Ref{name, commit, branch})
		}
	}
	return refs
}

// Has reports whether the catalog knows a commit.
func (r Repository) Has(commit string) bool { return r.find(commitKey+commit) != "" }

// Folders yields each folder of a commit that holds an action ("" is the root), with an id for Action.
// Actions with the same facts have the same id.
func (r Repository) Folders(commit string) iter.Seq2[string, string] {
	return func(yield func(folder, id string) bool) {
		layout, _, _ := strings.Cut(r.find(commitKey+commit), "\t")
		for entry := range strings.SplitSeq(r.find(layoutKey+layout), "\t") {
			if id, folder, _ := strings.Cut(entry, " "); id != "" && !yield(folder, id) {
				return
			}
		}
	}
}

// ActionID returns the id of the action in a folder of a commit, or "" if there is none.
func (r Repository) ActionID(commit, folder string) string {
	for found, id := range r.Folders(commit) {
		if found == folder {
			return id
		}
	}
	return ""
}

// Action decodes the action with an id.
func (r Repository) Action(id string) Action {
	using, rest, _ := strings.Cut(r.find(actionKey+id), "\t")
	inputs, outputs, _ := strings.Cut(rest, "\t")
	action := Action{Using: using}
	for id := range strings.FieldsSeq(inputs) {
		name, rest, _ := strings.Cut(r.find(inputKey+id), "\t")
		flags, quoted, hasDefault := strings.Cut(rest, "\t")
		value, _ := strconv.Unquote(quoted)
		action.Inputs = append(action.Inputs,
			Input{name, value, hasDefault, strings.Contains(flags, "r"), strings.Contains(flags, "d")})
	}
	if outputs != "" {
		action.Outputs = strings.Split(outputs, "\t")
	}
	return action
}
