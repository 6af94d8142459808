package catalog

import (
	"crypto/sha256"
	"encoding/base32"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A repository is a sorted table. The first letter of a key tells what the tab-separated values are.
// Ids come from a record's content, so equal records are stored once and a refresh changes few lines.
const (
	actionKey = "a" // + id: runs.using; the ids of its inputs; then each output
	commitKey = "c" // + commit: the id of its layout; its tags and branches
	inputKey  = "i" // + id: name; r if required and d if deprecated; the quoted default, if any
	layoutKey = "l" // + id: for each folder, an action's id and the folder's path
	stateKey  = "s" // name; default branch; "archived", if so

	branchMark = "^" // Git forbids it in a ref's name
)

// Encode writes the facts of a repository. Commits maps a commit, then a folder, to the action there.
func Encode(state State, refs []Ref, commits map[string]map[string]Action) Repository {
	e := encoder{stateKey: state.Name + "\t" + state.DefaultBranch}
	if state.Archived {
		e[stateKey] += "\tarchived"
	}
	names := map[string][]string{}
	for _, ref := range refs {
		if ref.Branch {
			ref.Name = branchMark + ref.Name
		}
		names[ref.Commit] = append(names[ref.Commit], ref.Name)
	}
	for _, commit := range slices.Sorted(maps.Keys(commits)) {
		var layout []string
		for _, folder := range slices.Sorted(maps.Keys(commits[commit])) {
			layout = append(layout, strings.TrimSpace(e.action(commits[commit][folder])+" "+plain(folder)))
		}
		slices.Sort(names[commit])
		e[commitKey+commit] = e.add(layoutKey, layout...) + "\t" + strings.Join(names[commit], " ")
	}
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(e)) {
		text.WriteString(strings.TrimRight(key+"\t"+e[key], "\t") + "\n")
	}
	return Repository(text.String())
}

type encoder map[string]string

func (e encoder) action(action Action) string {
	var inputs []string
	for _, input := range action.Inputs {
		values := []string{plain(input.Name), ""}
		if input.Required {
			values[1] += "r"
		}
		if input.Deprecated {
			values[1] += "d"
		}
		if input.HasDefault {
			values = append(values, strconv.Quote(input.Default))
		}
		inputs = append(inputs, e.add(inputKey, values...))
	}
	values := []string{plain(action.Using), strings.Join(inputs, " ")}
	for _, output := range action.Outputs {
		values = append(values, plain(output))
	}
	return e.add(actionKey, values...)
}

// add stores a record under the shortest free prefix of its hash, and returns that.
func (e encoder) add(kind string, values ...string) string {
	record := strings.Join(values, "\t")
	sum := sha256.Sum256([]byte(record))
	hash := base32.StdEncoding.EncodeToString(sum[:])
	for size := 2; ; size++ {
		if held, taken := e[kind+hash[:size]]; !taken || held == record {
			e[kind+hash[:size]] = record
			return hash[:size]
		}
	}
}

// plain keeps an author's odd name from breaking the table.
func plain(name string) string { return strings.Join(strings.Fields(name), " ") }
