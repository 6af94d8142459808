package actions

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema/catalog"
)

// known is one repository's part of the catalog, with all that has been decoded for it. Store.mu guards it.
type known struct {
	facts      catalog.Repository
	described  bool // interfaces get their descriptions
	refs       Refs
	interfaces map[[2]string]*workflow.Interface // by path, and both by id and by commit
	parsed     map[string]*parsedFile            // by the text of a fetched file
	tree       tree                              // the last one that was fetched
}

func repositoryKey(u workflow.Uses) string { return strings.ToLower(u.Repository()) }

func (s *Store) known(u workflow.Uses) *known {
	name := repositoryKey(u)
	k := s.repositories[name]
	if k == nil {
		facts := catalog.Open(name)
		k = &known{facts: facts, described: s.options.Describe, refs: refsOf(facts.Refs()), interfaces: map[[2]string]*workflow.Interface{}, parsed: map[string]*parsedFile{}}
		s.repositories[name] = k
	}
	return k
}

type parsedFile struct {
	*workflow.Interface
	isWorkflow bool
	intact     bool // a broken line may hide a parameter
	model      func() *workflow.File
}

func (k *known) parse(text string) *parsedFile {
	if k.parsed[text] == nil {
		doc := syntax.Parse(text)
		k.parsed[text] = &parsedFile{workflow.InterfaceOf(doc), doc.Root.Get("jobs") != nil, len(doc.Errors) == 0,
			sync.OnceValue(func() *workflow.File { return workflow.Build(syntax.Parse(text), workflow.Options{}) })}
	}
	return k.parsed[text]
}

// commit returns the commit that the catalog has for a ref, or "".
func (k *known) commit(u workflow.Uses) string {
	if id := strings.ToLower(u.Ref); u.IsPinned() && k.facts.Has(id) {
		return id
	}
	return k.refs.Commit(u.Ref)
}

func (k *known) lookup(u workflow.Uses) Result {
	if k.facts == "" || u.NamesWorkflow() {
		return Result{}
	}
	if declared := k.at(k.commit(u), u); declared != nil {
		return Result{Interface: declared, Exact: u.IsPinned(), Version: u.Ref}
	}
	if ref, ok := k.nearest(u); ok {
		return Result{Interface: k.at(ref.Commit, u), Version: ref.Name, Nearest: true}
	}
	return Result{}
}

// nearest picks, among the refs that have the action, the newest release that is not after the version asked for.
// Without one, the oldest release is nearest; for a name that is no version, the newest is.
func (k *known) nearest(u workflow.Uses) (best catalog.Ref, found bool) {
	wanted, versioned := ParseVersion(u.Ref)
	const other, later, fitting = 1, 2, 3
	bestRank, bestVersion := 0, Version{}
	for _, ref := range k.refs.all {
		version, ok := ParseVersion(ref.Name)
		rank, closer := fitting, version.Compare(bestVersion)
		if !ok || version.Suffix != "" {
			rank = other
		} else if versioned && version.Compare(wanted) > 0 {
			rank, closer = later, -closer
		}
		if cmp.Or(rank-bestRank, closer) > 0 && k.facts.ActionID(ref.Commit, u.Path) != "" {
			best, bestRank, bestVersion = ref, rank, version
		}
	}
	return best, bestRank > 0
}

func (k *known) at(commit string, u workflow.Uses) *workflow.Interface {
	if declared := k.interfaces[[2]string{u.Path, commit}]; declared != nil {
		return declared
	}
	id := k.facts.ActionID(commit, u.Path)
	if id == "" {
		return nil
	}
	declared := k.interfaces[[2]string{u.Path, id}]
	if declared == nil {
		declared = k.decode(id, u.Name())
	}
	k.interfaces[[2]string{u.Path, id}], k.interfaces[[2]string{u.Path, commit}] = declared, declared
	return declared
}

func (k *known) decode(id, name string) *workflow.Interface {
	action := k.facts.Action(id)
	declared := &workflow.Interface{Using: action.Using}
	if k.described {
		declared.Description = catalog.Describe(name, "")
	}
	declared.Inputs = slices.Grow(declared.Inputs, len(action.Inputs))
	for _, input := range action.Inputs {
		p := workflow.Param{
			Name: input.Name, Default: input.Default, HasDefault: input.HasDefault,
			Required: input.Required, Deprecated: input.Deprecated,
		}
		if declared.Description != "" {
			p.Description = catalog.Describe(name, input.Name)
		}
		declared.Inputs = append(declared.Inputs, p)
	}
	for _, output := range action.Outputs {
		declared.Outputs = append(declared.Outputs, workflow.Param{Name: output})
	}
	return declared
}

// Dropped returns the last release that had an input which, by the catalog, the version in use no longer has.
func (s *Store) Dropped(u workflow.Uses, input string) (last string, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	k := s.known(u)
	has := func(declared *workflow.Interface) bool {
		return declared != nil && workflow.FindParam(declared.Inputs, input) != nil
	}
	inUse := k.lookup(u)
	if inUse.Interface == nil || has(inUse.Interface) {
		return "", false
	}
	current, ok := k.versionInUse(u)
	if !ok {
		return "", false
	}
	for _, ref := range k.refs.NewestFirst() {
		version, ok := ParseVersion(ref.Name)
		if ok && !ref.Branch && version.Suffix == "" && version.Compare(current) < 0 && has(k.at(ref.Commit, u)) {
			return k.preciseName(ref.Commit), true
		}
	}
	return "", false
}

// versionInUse places a ref among the releases, if that is possible. The default branch comes after them all.
func (k *known) versionInUse(u workflow.Uses) (Version, bool) {
	if version, ok := ParseVersion(k.preciseName(k.commit(u))); ok {
		return version, true
	}
	if u.Ref == k.facts.State().DefaultBranch {
		return Version{}, true
	}
	return ParseVersion(u.Ref)
}

// preciseName returns the most precise version that names a commit, such as v4.2.1 rather than v4, or "".
func (k *known) preciseName(commit string) string {
	if names := k.refs.VersionsOf(commit); len(names) > 0 {
		return names[0]
	}
	return ""
}
