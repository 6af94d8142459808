// Package workflow is the typed model of a workflow or an action: its jobs and steps, what each place
// allows, one index of definitions and references, and the values that expressions take.
// It never reads a file; it learns about actions and called workflows from a Resolver.
package workflow

import (
	"workflowls/analysis/expr"
	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/schema"
	"workflowls/schema/payload"
)

// File is the immutable model of one document, complete or broken.
type File struct {
	*syntax.Document
	IsAction  bool
	Triggers  []*Trigger
	Jobs      []*Job // an action has one, without an id, for its steps
	Steps     []*Step
	Sites     []Site // by node ID
	Templates []*Template
	Symbols   []*Symbol // all that the file defines
	Refs      []*Ref    // every use of a name, resolved or not

	JobIDs, Inputs, Secrets, Outputs, Env Table

	payloads []payload.Field
	events   expr.Value // what github.event_name may be
	refs     []*Ref     // by expression node ID
	spare    []Ref
}

// Resolver finds what a `uses` names. A local Path is relative to the repository's root.
type Resolver interface {
	Resolve(uses Uses, calledByJob bool) Target
}

// Target is what is known of the action or workflow that a `uses` names.
type Target struct {
	*Interface        // nil if unknown
	Path       string // of a local file
	Exact      bool   // the interface is certainly that of the version that runs
	Missing    bool   // there is proof that it does not exist
	Problem    string // why a local file that exists cannot be read
}

// Options are the surroundings of a file.
type Options struct {
	IsAction bool
	Resolver Resolver      // may be nil
	Scripts  *script.Cache // may be nil
}

// Build makes the model of a document.
func Build(doc *syntax.Document, options Options) *File {
	f := &File{Document: doc, IsAction: options.IsAction, Sites: make([]Site, len(doc.Nodes))}
	b := binder{File: f}
	root := Site{Node: doc.Root, Shape: schema.Workflow}
	if f.IsAction {
		root.Shape, root.Job = schema.Action, &Job{Node: doc.Root.Get("runs")}
		f.Jobs = []*Job{root.Job}
	}
	if doc.Root != nil {
		b.bind(root)
	}
	f.refs = make([]*Ref, b.parser.Count())

	f.readTriggers()
	f.declareInterface()
	for _, job := range f.Jobs {
		f.declareJob(job, options)
	}
	// From here on each part may evaluate expressions, which resolves their names in what is declared so far.
	for _, job := range f.Jobs {
		f.resolveNeeds(job)
		f.readMatrix(job)
		f.readRunner(job)
		f.readSteps(job, options)
	}
	for _, t := range f.Templates {
		f.resolve(t)
	}
	f.findLaterVariables()
	return f
}

// Site returns what is known of a node's place. For nil, it returns an empty site.
func (f *File) Site(n *syntax.Node) *Site {
	if n == nil {
		return &nowhere
	}
	return &f.Sites[n.ID]
}

var nowhere Site

// Job returns the job with that id, case ignored, or nil.
func (f *File) Job(id string) *Job {
	if s := f.JobIDs.Find(id); s != nil {
		return s.Job
	}
	return nil
}

// Literal returns the text of a scalar that holds no expression, or only a string literal, which GitHub folds.
func (f *File) Literal(n *syntax.Node) (string, bool) {
	if !n.IsScalar() {
		return "", false
	}
	if t := f.Site(n).Template; t != nil {
		return t.Folded()
	}
	return n.String(), true
}
