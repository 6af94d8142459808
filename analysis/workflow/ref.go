package workflow

import (
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// Ref is one use of a name: a step of an access path in an expression, an entry of `needs`, `wait` or
// `cancel`, a key passed to an action or a workflow, or a key of an `exclude` entry.
type Ref struct {
	Name string // empty for `*` and for a computed index, which are not in File.Refs
	syntax.Span
	Symbol *Symbol    // nil if nothing has that name
	Site   *Site      // the scalar that holds the name
	Expr   *expr.Node // the context or access; nil outside expressions
	Of     *Ref       // what this is a member of; nil for a context
	Holds  Kind       // what the name ought to be
	Open   bool       // it may exist although Symbol is nil
	Hidden bool       // Symbol exists, but not here: a later step, a job not needed, a context not allowed
	Many   bool       // the path has passed a `*`, so it gives an array
}

// RefOf returns the reference that an expression node makes, or nil where the path has left what is known.
func (f *File) RefOf(n *expr.Node) *Ref { return f.refs[n.ID] }

// RefAt returns the reference whose name touches offset, or nil.
func (f *File) RefAt(offset int) *Ref {
	var found *Ref
	for _, ref := range f.Refs {
		if ref.Contains(offset) && (found == nil || found.Site.Copied && !ref.Site.Copied) {
			found = ref
		}
	}
	return found
}

// Scope returns the namespace in which the reference was looked up.
func (f *File) Scope(ref *Ref) Namespace {
	switch {
	case ref.Of != nil:
		return f.Members(ref.Of)
	case ref.Expr != nil:
		return Contexts(ref.Site)
	case ref.Holds == MatrixKey:
		return namespace(ref.Site, MatrixKey, &ref.Site.Job.MatrixKeys)
	case ref.Site.Value != nil:
		return f.Params(f.Site(ref.Site.Parent))
	}
	return f.Named(ref.Site)
}

// Is reports whether the reference spells a dotted path, case ignored. A `*` in path stands for any one step.
func (r *Ref) Is(path string) bool {
	for ; r != nil; r = r.Of {
		dot := strings.LastIndexByte(path, '.')
		if last := path[dot+1:]; last != "*" && !strings.EqualFold(last, r.Name) {
			return false
		}
		if dot < 0 {
			return r.Of == nil
		}
		path = path[:dot]
	}
	return false
}

// Path returns the access path as written, with dots, and `*` for each step that has no name.
func (r *Ref) Path() string {
	name := r.Name
	if name == "" {
		name = "*"
	}
	if r.Of == nil {
		return name
	}
	return r.Of.Path() + "." + name
}

// Root returns the reference to the context with which the path starts.
func (r *Ref) Root() *Ref {
	for r.Of != nil {
		r = r.Of
	}
	return r
}

// ViaEvent reports whether this reads an input as `github.event.inputs.NAME`, which is always a string.
func (r *Ref) ViaEvent() bool { return r.Holds == Input && r.Of != nil && r.Of.Of != nil }

func (f *File) newRef(ref Ref) *Ref {
	if len(f.spare) == 0 {
		f.spare = make([]Ref, min(max(len(f.refs)/4, 4), 64))
	}
	stored := &f.spare[0]
	*stored, f.spare = ref, f.spare[1:]
	return stored
}

// lookUp resolves a reference in a namespace and adds it to the index.
func (f *File) lookUp(ref Ref, names Namespace) *Ref {
	ref.Holds, ref.Open = names.Holds, names.Open
	ref.Symbol, ref.Hidden = names.Find(ref.Name)
	if ref.Symbol == nil && ref.isEventInputs() && len(f.Inputs.All) > 0 {
		ref.Symbol = &Symbol{Name: "inputs", Kind: PayloadField, Kinds: schema.Object}
	}
	stored := f.newRef(ref)
	f.Refs = append(f.Refs, stored)
	return stored
}

// refer resolves a name that a whole scalar spells. It returns nil for one that is empty or computed.
func (f *File) refer(name *syntax.Node, of *Ref, names Namespace) *Ref {
	if name.String() == "" || f.Site(name).Template != nil {
		return nil
	}
	return f.lookUp(Ref{Name: name.Text, Span: name.Content(), Site: f.Site(name), Of: of}, names)
}

// resolve indexes the names in a template, once.
func (f *File) resolve(t *Template) {
	if t.resolved {
		return
	}
	if t.resolved = true; t.IsInsert() {
		return
	}
	for _, e := range t.Exprs {
		for n := range e.Tree.All() {
			if n.Op == expr.Context {
				f.resolvePath(t, n)
			}
		}
	}
}

// findLaterVariables looks again for the variables that were resolved early, to pick a step's legs or shell,
// when the scripts from that step on had not been read.
func (f *File) findLaterVariables() {
	for _, ref := range f.Refs {
		if ref.Symbol == nil && ref.Holds == EnvVariable && ref.Site.Job != nil {
			ref.Symbol = ref.Site.Job.Exported.Find(ref.Name)
			ref.Hidden = ref.Symbol != nil
		}
	}
}

// resolvePath follows the accesses on a context for as long as their names are known.
func (f *File) resolvePath(t *Template, n *expr.Node) {
	var of *Ref
	for names := Contexts(t.Site); ; n = n.Parent {
		ref := Ref{Site: t.Site, Expr: n, Of: of, Many: n.Op == expr.Star || of != nil && of.Many}
		if name, span, ok := n.Member(); ok {
			ref.Name, ref.Span = name, t.Source(span)
			if name == "" {
				return
			}
			of = f.lookUp(ref, names)
		} else {
			names.readAll()
			ref.Symbol, ref.Holds, ref.Open = anyMember(of.Symbol, names.Holds), names.Holds, true
			of = f.newRef(ref)
		}
		if f.refs[n.ID] = of; of.Symbol == nil {
			return
		}
		if len(of.Symbol.Defs) > 0 || of.Symbol.Kind == MatrixKey {
			of.Symbol.Read = true
		}
		if names = f.Members(of); !n.Accessed() {
			names.readAll()
			return
		}
	}
}

// anyMember returns a symbol for `object.*` or `object[i]` where all members are alike, else nil.
func anyMember(object *Symbol, holds Kind) *Symbol {
	switch holds {
	case JobID, StepID, Service:
		return &Symbol{Name: "*", Kind: holds, Kinds: schema.Object}
	case PayloadField:
		return object.Item()
	}
	return nil
}

// readAll marks the names that a whole object, or a computed index, gives away.
func (n *Namespace) readAll() {
	if n.Holds == Input || n.Holds == MatrixKey || n.Holds == Secret {
		n.tables[0].readAll()
	}
}

func (t *Table) readAll() {
	if t.allRead {
		return
	}
	t.allRead = true
	for _, s := range t.All {
		s.Read = true
		s.members.readAll()
	}
}
