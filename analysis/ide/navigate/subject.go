package navigate

import (
	"slices"
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
)

// subject is all that goes by the name under the cursor. That is one symbol, or several where aliases make
// them share text, so that none can be renamed without the others.
type subject struct {
	origin   *mention
	mentions []*mention
	symbols  []declared
	callers  map[*workflow.Symbol][]workspace.Caller
	files    []*file // those that were searched
	byPath   map[string]*file
	reach    reach

	has map[identity]bool
}

// reach is how far a search for mentions goes.
type reach uint8

const (
	atCursor reach = iota
	inFile
	inRepository
)

// declared is a symbol with the file that defines it.
type declared struct {
	*workflow.Symbol
	view *workspace.View
}

// identity is equal for mentions of the same thing.
type identity struct {
	declared
	job   *workflow.Job // for what no file of the repository defines, the job to which it is confined, if any
	label string        // and how it is reached
}

// file holds a file's mentions of the subject's name. Those that join the subject leave their lists, but the keys stay.
type file struct {
	*workspace.View
	byIdentity map[identity][]*mention
	bySpan     map[syntax.Span][]*mention
}

// subjectAt returns nil if there is no name at offset.
func subjectAt(v *workspace.View, offset int, reach reach) *subject {
	origin := mentionAt(v, offset)
	if origin == nil {
		return nil
	}
	s := &subject{origin: origin, reach: reach, has: map[identity]bool{}, byPath: map[string]*file{}, callers: map[*workflow.Symbol][]workspace.Caller{}}
	s.takeText(s.search(v), s.origin.Span)
	for i := 0; i < len(s.mentions); i++ {
		s.follow(s.mentions[i])
	}
	return s
}

// follow adds what a mention names, and all other mentions of that.
func (s *subject) follow(m *mention) {
	id := s.identify(m, m.symbol)
	if s.has[id] {
		return
	}
	s.has[id] = true
	files := []*file{s.search(m.view)}
	if id.Symbol != nil {
		s.symbols = append(s.symbols, id.declared)
	}
	if id.Symbol != nil && s.reach == inRepository && id.isParameter() {
		files = append(files, s.search(id.view))
		s.callers[id.Symbol] = id.view.Callers()
		for _, caller := range s.callers[id.Symbol] {
			files = append(files, s.search(caller.View))
		}
	}
	if s.reach == atCursor {
		return
	}
	for _, f := range files {
		for _, other := range f.byIdentity[id] {
			s.takeText(f, other.Span)
		}
		f.byIdentity[id] = nil
	}
}

func (s *subject) takeText(f *file, span syntax.Span) {
	s.mentions = append(s.mentions, f.bySpan[span]...)
	f.bySpan[span] = nil
}

// understands reports whether the index has a mention of the name at this span, the subject's or another.
func (f *file) understands(span syntax.Span) bool {
	_, ok := f.bySpan[span]
	return ok
}

// isParameter reports whether the symbol is one that callers name.
func (d declared) isParameter() bool {
	return (d.Kind == workflow.Input || d.Kind == workflow.Secret || d.Kind == workflow.Output) &&
		(d.view.IsAction || d.declaredUnder("workflow_call"))
}

func (d declared) declaredUnder(event string) bool {
	return slices.ContainsFunc(d.Defs, func(def workflow.Def) bool { return def.Event() == event })
}

// search returns the mentions of the name in a file, which it reads once.
func (s *subject) search(v *workspace.View) *file {
	if f := s.byPath[v.Path]; f != nil {
		return f
	}
	f := &file{v, map[identity][]*mention{}, map[syntax.Span][]*mention{}}
	s.files, s.byPath[v.Path] = append(s.files, f), f
	for m := range named(v, s.origin.name) {
		id := s.identify(m, m.symbol)
		f.byIdentity[id], f.bySpan[m.Span] = append(f.byIdentity[id], m), append(f.bySpan[m.Span], m)
	}
	return f
}

// identify returns the identity of a symbol, which may be nil, that was found from a mention.
func (s *subject) identify(m *mention, symbol *workflow.Symbol) identity {
	if d := s.declaration(m.view, symbol); d.Symbol != nil {
		return identity{declared: d}
	}
	site := m.view.Site(m.node)
	switch kind := m.kind(); {
	case kind == workflow.EnvVariable:
		return identity{job: site.Job, label: "env"}
	case m.ref.Expr == nil && (kind == workflow.Input || kind == workflow.Secret):
		return identity{label: kind.String() + " of " + site.Parent.Parent.Get("uses").String()}
	case m.ref.Expr == nil || m.ref.Root().Is("steps") || m.ref.Root().Is("matrix"):
		return identity{job: site.Job, label: strings.ToLower(m.ref.Path())}
	}
	return identity{label: strings.ToLower(m.ref.Path())}
}

// declaration returns a symbol as the file that defines it has it; nothing if the repository has no such file.
func (s *subject) declaration(v *workspace.View, symbol *workflow.Symbol) declared {
	switch {
	case symbol == nil:
		return declared{}
	case len(symbol.Defs) > 0:
		return declared{symbol, v}
	case symbol.Target == nil || symbol.Target.Path == "":
		return declared{}
	}
	f := s.byPath[symbol.Target.Path]
	if f == nil {
		callee, err := v.Open(symbol.Target.Path)
		if err != nil {
			return declared{}
		}
		f = s.search(callee)
	}
	table := &f.Outputs
	switch symbol.Kind {
	case workflow.Input:
		table = &f.Inputs
	case workflow.Secret:
		table = &f.Secrets
	}
	if own := table.Find(symbol.Name); own != nil {
		return declared{own, f.View}
	}
	return declared{}
}

// includes reports whether a symbol, as the file v knows it, is part of the subject.
func (s *subject) includes(v *workspace.View, symbol *workflow.Symbol) bool {
	d := s.declaration(v, symbol)
	return d.Symbol != nil && s.has[identity{declared: d}]
}
