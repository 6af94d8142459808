package workflow

import (
	"strings"
	"sync"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
	"workflowls/schema"
	"workflowls/schema/payload"
)

// Kind is what a name stands for.
type Kind uint8

// The kinds of symbol. A file can define those from JobID on.
const (
	NoKind  Kind = iota
	Builtin      // a context, or a fixed property of one
	PayloadField
	Variable // of the `vars` context
	JobID
	StepID
	MatrixKey
	EnvVariable
	Input
	Secret
	Output // of a whole workflow or action
	JobOutput
	StepOutput
	Service
)

func (k Kind) String() string {
	return [...]string{"name", "property", "event field", "configuration variable", "job", "step", "matrix key",
		"environment variable", "input", "secret", "output", "job output", "step output", "service"}[k]
}

// Symbol is something that a name can refer to. Those that the file defines have Defs and compare by address.
type Symbol struct {
	Name     string
	Kind     Kind
	Kinds    schema.Kinds
	Read     bool // some expression in the file reads it, by name or as part of a whole
	Defs     []Def
	Job      *Job             // the job that it is, or belongs to
	Step     *Step            // likewise
	Cells    []*matrix.Cell   // the values of a matrix key
	Property *schema.Property // describes a Builtin
	Param    *Param           // describes an input, output or secret that another file declares
	Target   *Target          // that file

	members  Table
	payloads []payload.Field
	value    expr.Value // of an input or a matrix key, when nothing is assumed
}

// Def is a place that defines a symbol.
type Def struct {
	Name string // as spelled here
	syntax.Span
	Node   *syntax.Node // the value under the name; for a script's write, the script
	Writer *Step        // the step whose script writes it, if one does
}

// Values returns all the texts that a fixed property or an event field can have, if that is a list.
func (s *Symbol) Values() (values []string) {
	if s.Property != nil {
		return s.Property.Values
	}
	for _, field := range s.payloads {
		if len(field.Values()) == 0 {
			return nil
		}
		values = append(values, field.Values()...)
	}
	return values
}

// Item describes the elements of an event field that is an array; otherwise it returns nil.
func (s *Symbol) Item() *Symbol { return payloadSymbol("*", s.payloads, payload.Field.Item) }

// Table holds symbols in the order of their definition. Names ignore case.
type Table struct {
	All []*Symbol

	index   map[string]*Symbol // only for a large table
	open    bool               // an expression or a broken line hides some names
	allRead bool
}

const smallTable = 24

// Find returns the symbol of that name, or nil.
func (t *Table) Find(name string) *Symbol {
	if t.index != nil {
		return t.index[strings.ToLower(name)]
	}
	for _, s := range t.All {
		if len(s.Name) == len(name) && strings.EqualFold(s.Name, name) {
			return s
		}
	}
	return nil
}

func (t *Table) add(s *Symbol) {
	switch t.All = append(t.All, s); {
	case t.index != nil:
		t.index[strings.ToLower(s.Name)] = s
	case len(t.All) > smallTable:
		t.index = make(map[string]*Symbol, 2*smallTable)
		for _, s := range t.All {
			t.index[strings.ToLower(s.Name)] = s
		}
	}
}

// declare returns the table's symbol of that name, adding it if it is new.
func (f *File) declare(t *Table, kind Kind, name string, at *Site) *Symbol {
	s := t.Find(name)
	if s == nil {
		s = &Symbol{Name: name, Kind: kind, Kinds: kindsOf(kind), Job: at.Job, Step: at.Step}
		t.add(s)
		f.Symbols = append(f.Symbols, s)
	}
	return s
}

// define declares the name that a scalar spells, for value.
func (f *File) define(t *Table, kind Kind, name, value *syntax.Node) *Symbol {
	s := f.declare(t, kind, name.Text, f.Site(value))
	s.Defs = append(s.Defs, Def{Name: name.Text, Span: name.Content(), Node: value})
	return s
}

// declareKeys defines each key of a mapping, which may be nil.
func (f *File) declareKeys(t *Table, kind Kind, mapping *syntax.Node) {
	if mapping == nil {
		return
	}
	t.open = t.open || f.Site(mapping).Template != nil || !f.Intact(mapping)
	for _, value := range mapping.Entries() {
		if f.Site(value.Key).Template != nil {
			t.open = true
		} else {
			f.define(t, kind, value.Key, value)
		}
	}
}

// kindsOf returns the kinds that all symbols of a kind share.
func kindsOf(kind Kind) schema.Kinds {
	switch kind {
	case JobID, StepID, Service:
		return schema.Object
	case Variable, EnvVariable, Secret, Output, JobOutput, StepOutput:
		return schema.String
	}
	return schema.Any
}

type builtinTables struct{ contexts, job, step, service, secrets Table }

// builtins holds the symbols that every file shares.
var builtins = sync.OnceValue(func() *builtinTables {
	b := &builtinTables{}
	var fill func(t *Table, properties []*schema.Property)
	fill = func(t *Table, properties []*schema.Property) {
		for _, p := range properties {
			s := &Symbol{Name: p.Name, Kind: Builtin, Kinds: p.Kinds, Property: p}
			fill(&s.members, p.Properties)
			t.All = append(t.All, s)
		}
	}
	fill(&b.contexts, schema.AllContexts)
	fill(&b.job, schema.JobProperties)
	fill(&b.step, schema.StepProperties)
	fill(&b.service, schema.ServiceProperties)
	fill(&b.secrets, schema.SecretProperties)
	return b
})
