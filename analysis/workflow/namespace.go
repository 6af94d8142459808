package workflow

import (
	"slices"
	"strings"

	"workflowls/schema"
	"workflowls/schema/payload"
)

// Namespace is the set of names that may stand at one place. Resolution, checks and completion all ask it.
type Namespace struct {
	Holds Kind // NoKind if nothing is known of the names
	Open  bool // it may hold names that cannot be seen from here

	site      *Site
	tables    [4]*Table // the innermost first
	target    *Target
	params    []Param
	payloads  []payload.Field
	needsOnly bool // of the jobs, only those that the site's job needs
}

func namespace(site *Site, holds Kind, tables ...*Table) Namespace {
	n := Namespace{Holds: holds, site: site}
	for i, t := range tables {
		n.tables[i], n.Open = t, n.Open || t != nil && t.open
	}
	return n
}

// Contexts returns the names with which an expression may start.
func Contexts(site *Site) Namespace { return namespace(site, Builtin, &builtins().contexts) }

// Find returns the symbol of that name. One that exists but is not visible from here comes back as hidden.
func (n *Namespace) Find(name string) (s *Symbol, hidden bool) {
	for _, t := range n.tables {
		if t == nil {
			continue
		}
		if found := t.Find(name); found != nil && n.shows(t, found) {
			return found, false
		} else if s == nil {
			s = found
		}
	}
	if s != nil {
		return s, true
	}
	if param := FindParam(n.params, name); param != nil {
		return n.paramSymbol(param), false
	}
	return payloadSymbol(name, n.payloads, func(f payload.Field) (payload.Field, bool) { return f.Get(name) }), false
}

// All lists the visible symbols, the innermost first.
func (n *Namespace) All() (all []*Symbol) {
	for _, t := range n.tables {
		if t == nil {
			continue
		}
		for _, s := range t.All {
			if found, hidden := n.Find(s.Name); found == s && !hidden {
				all = append(all, s)
			}
		}
	}
	for i := range n.params {
		all = append(all, n.paramSymbol(&n.params[i]))
	}
	var names []string
	for _, field := range n.payloads {
		names = append(names, field.Names()...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		s, _ := n.Find(name)
		all = append(all, s)
	}
	return all
}

func (n *Namespace) shows(t *Table, s *Symbol) bool {
	switch {
	case t == &builtins().contexts:
		return n.site.Contexts.Has(1 << slices.Index(t.All, s))
	case s.Kind == JobID:
		return !n.needsOnly || n.site.Job.DirectlyNeeds(s.Job)
	case s.Kind == StepID && n.site.Role() == schema.BackgroundRole:
		return s.Step.Background && s.Step.Index < n.site.Step.Index
	case s.Kind == StepID:
		return s.Step.DoneBefore(n.site.Step)
	case s.Kind == EnvVariable && s.Defs[0].Writer != nil:
		return s.WrittenBefore(n.site)
	}
	return true
}

// WrittenBefore reports whether a script of the same job sets the variable before the site is evaluated.
func (s *Symbol) WrittenBefore(site *Site) bool {
	return site.Contexts.Has(schema.Steps) && slices.ContainsFunc(s.Defs, func(d Def) bool {
		return d.Writer != nil && d.Writer.Job == site.Job && d.Writer.DoneBefore(site.Step)
	})
}

func (n *Namespace) paramSymbol(p *Param) *Symbol {
	return &Symbol{Name: p.Name, Kind: n.Holds, Kinds: kindsOf(n.Holds), Param: p, Target: n.target}
}

// payloadSymbol unites what get finds in the payloads of all triggers; nil if it finds nothing.
func payloadSymbol(name string, parents []payload.Field, get func(payload.Field) (payload.Field, bool)) *Symbol {
	var s *Symbol
	for _, parent := range parents {
		field, ok := get(parent)
		if !ok {
			continue
		}
		if s == nil {
			s = &Symbol{Name: name, Kind: PayloadField}
		}
		if s.Kinds |= field.Kinds(); !slices.Contains(s.payloads, field) {
			s.payloads = append(s.payloads, field)
		}
	}
	return s
}

// Members returns the names that may follow a reference after a dot.
func (f *File) Members(ref *Ref) Namespace {
	s, site := ref.Symbol, ref.Site
	if s == nil {
		return Namespace{Open: true}
	}
	switch s.Kind {
	case JobID:
		return namespace(site, Builtin, &builtins().job)
	case StepID:
		return namespace(site, Builtin, &builtins().step)
	case Service:
		return namespace(site, Builtin, &builtins().service)
	case MatrixKey:
		return namespace(site, MatrixKey, &s.members)
	case PayloadField:
		if ref.isEventInputs() {
			n := namespace(site, Input, &f.Inputs)
			n.Open = n.Open || f.AnyEvent()
			return n
		}
		return payloadNamespace(s.payloads)
	case Builtin:
		if len(s.members.All) > 0 {
			return namespace(site, Builtin, &s.members)
		}
		if s.Kinds.Has(schema.Object) {
			return f.userNames(ref)
		}
	}
	return Namespace{Open: s.Kinds.Has(schema.Object)}
}

func payloadNamespace(fields []payload.Field) Namespace {
	return Namespace{Holds: PayloadField, payloads: fields, Open: slices.ContainsFunc(fields, payload.Field.Open)}
}

// userNames returns the members of a built-in object whose keys the workflow chooses.
func (f *File) userNames(ref *Ref) Namespace {
	site, job := ref.Site, ref.Site.Job
	switch name := ref.Symbol.Name; {
	case name == "event":
		return payloadNamespace(f.payloads)
	case name == "inputs":
		return namespace(site, Input, &f.Inputs)
	case name == "env":
		return f.EnvAt(site)
	case name == "vars":
		return Namespace{Holds: Variable, Open: true}
	case name == "secrets":
		n := namespace(site, Secret, &f.Secrets, &builtins().secrets)
		n.Open = true
		return n
	case name == "jobs":
		return namespace(site, JobID, &f.JobIDs)
	case job == nil && name != "outputs":
	case name == "needs":
		n := namespace(site, JobID, &f.JobIDs)
		n.needsOnly = true
		return n
	case name == "steps":
		return namespace(site, StepID, &job.StepIDs)
	case name == "outputs" && ref.Of.Symbol.Step != nil:
		return outputsOf(site, StepOutput, &ref.Of.Symbol.Step.Outputs, &ref.Of.Symbol.Step.Call)
	case name == "outputs" && ref.Of.Symbol.Job != nil:
		return outputsOf(site, JobOutput, &ref.Of.Symbol.Job.Outputs, &ref.Of.Symbol.Job.Call)
	case f.IsAction: // the rest belongs to the job that uses the action
	case name == "matrix":
		return namespace(site, MatrixKey, &job.MatrixKeys)
	case name == "services":
		return namespace(site, Service, &job.Services)
	}
	return Namespace{Open: true}
}

func outputsOf(site *Site, kind Kind, own *Table, call *Call) Namespace {
	n := namespace(site, kind, own)
	if target := &call.Target; target.Interface != nil {
		// Code can set outputs that action.yml does not list; a composite action or a workflow cannot.
		n.target, n.params = target, target.Outputs
		n.Open = !target.Exact || target.Using != "" && target.Using != "composite"
	} else if call.UsesNode != nil {
		n.Open = true
	}
	return n
}

// EnvAt returns the variables that the `env` context holds at a site.
func (f *File) EnvAt(site *Site) Namespace {
	job, step := site.Job, site.Step
	if job == nil {
		return namespace(site, EnvVariable, &f.Env)
	}
	var own *Table
	if step != nil && !site.Within(step.Node.Get("env")) {
		own = &step.Env
	}
	n := namespace(site, EnvVariable, own, &job.Exported, &job.Env, &f.Env)
	n.Open = n.Open || f.IsAction || site.Contexts.Has(schema.Steps) && job.firstExporter.precedes(step)
	return n
}

// Params returns the inputs or the secrets that a `with` or `secrets` mapping may pass.
func (f *File) Params(mapping *Site) Namespace {
	target := &mapping.Job.Target
	if mapping.Step != nil {
		target = &mapping.Step.Target
	}
	n := Namespace{Holds: Input, Open: target.Interface == nil || !target.Exact, target: target}
	if mapping.Role() == schema.SecretsRole {
		n.Holds = Secret
	}
	switch {
	case target.Interface == nil:
	case n.Holds == Secret:
		n.params = target.Secrets
	default:
		n.params = target.Inputs
	}
	return n
}

// Named returns the names that a `needs`, `wait` or `cancel` value may hold.
func (f *File) Named(site *Site) Namespace {
	if site.Role() == schema.BackgroundRole {
		return namespace(site, StepID, &site.Job.StepIDs)
	}
	return namespace(site, JobID, &f.JobIDs)
}

func (r *Ref) isEventInputs() bool {
	return strings.EqualFold(r.Name, "inputs") && r.Of != nil && r.Of.Is("github.event")
}
