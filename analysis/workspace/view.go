package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"workflowls/analysis/workflow"
)

// View is one file in its repository, as a snapshot has them. Rules and editor features start from a view.
type View struct {
	*workflow.File
	*Repository
	Path string
}

// Repository reads the files around a view, and remembers which, so that Changed can tell when a result is stale.
type Repository struct {
	Snapshot *Snapshot
	Folder   string // its root
	reads    *reads
	config   func() *Config
	remote   func() string
}

// Repository returns the repository whose root is folder.
func (s *Snapshot) Repository(folder string) *Repository {
	r := &Repository{Snapshot: s, Folder: folder, reads: s.newReads()}
	r.config, r.remote = sync.OnceValue(r.readConfig), sync.OnceValue(r.Remote)
	return r
}

// Open returns the view of the file at an absolute path. One that is not named like a workflow or an action
// is taken for an action if it has `runs`.
func (s *Snapshot) Open(path string) (*View, error) { return s.Repository(s.Root(path)).Open(path) }

// Open returns the view of a file in this repository.
func (r *Repository) Open(path string) (*View, error) {
	src := r.load(path)
	if src.err != nil {
		return nil, src.err
	}
	doc := src.document()
	src.linking.Lock()
	defer src.linking.Unlock()
	if src.file == nil || !src.reads.current(r.Snapshot) {
		links := r.Snapshot.Repository(r.Folder)
		src.reads, src.file = links.reads, workflow.Build(doc, workflow.Options{
			IsAction: IsAction(path) || !IsWorkflow(path) && doc.Root.Get("runs") != nil,
			Resolver: links,
			Scripts:  &r.Snapshot.shared.scripts,
		})
	}
	for path, at := range src.reads.stamps {
		r.reads.add(path, at)
	}
	return &View{src.file, r, path}, nil
}

// Callee returns the view of the local action or workflow that a job or step uses, or nil.
func (r *Repository) Callee(call *workflow.Call) *View {
	if call.Target.Path == "" {
		return nil
	}
	view, _ := r.Open(call.Target.Path)
	return view
}

func (r *Repository) load(path string) *source {
	src := r.Snapshot.load(r.Folder, path)
	r.reads.add(path, src.stamp)
	return src
}

// Changed reports whether anything that was read through this repository differs in a later snapshot.
func (r *Repository) Changed(later *Snapshot) bool {
	return !r.reads.current(later) || later.Settings != r.Snapshot.Settings || later.checked != r.Snapshot.checked || later.Today() != r.Snapshot.Today()
}

// Abs returns the path of a file named from the repository's root, with forward slashes.
func (r *Repository) Abs(rel string) string { return filepath.Join(r.Folder, filepath.FromSlash(rel)) }

// Rel is the reverse of Abs.
func (r *Repository) Rel(path string) string {
	rel, err := filepath.Rel(r.Folder, path)
	if err != nil {
		return path
	}
	return filepath.ToSlash(rel)
}

// Exists reports whether the repository has a file or folder, named from its root.
func (r *Repository) Exists(rel string) bool {
	path := r.Abs(rel)
	at := r.Snapshot.stamp(path)
	r.reads.add(path, at)
	return at.edit != 0 || at != stamp{} && r.Snapshot.confine(r.Folder, path) == nil
}

// Workflows returns the paths of the repository's workflows, unsaved ones included, in order.
func (r *Repository) Workflows() []string {
	var paths []string
	folder := r.Abs(".github/workflows")
	for _, name := range r.Entries(".github/workflows") {
		paths = append(paths, filepath.Join(folder, name))
	}
	return r.withUnsaved(paths, func(path string) bool { return IsWorkflow(path) && filepath.Dir(path) == folder })
}

// actionSearchLife is how long the result of searching a whole repository for actions is trusted.
const actionSearchLife = 10 * time.Second

type actionSearch struct {
	at    time.Time
	paths []string
}

// Actions returns the paths of the repository's actions, in order. It walks the repository, so checks avoid it.
func (r *Repository) Actions() []string {
	searches := &r.Snapshot.shared.searches
	last, ok := searches.Load(r.Folder)
	if !ok || r.Snapshot.Now.Sub(last.(actionSearch).at) > actionSearchLife {
		last = actionSearch{r.Snapshot.Now, Find(r.Folder)}
		searches.Store(r.Folder, last)
	}
	return r.withUnsaved(slices.Clone(last.(actionSearch).paths), func(path string) bool {
		return IsAction(path) && r.Snapshot.Root(path) == r.Folder
	})
}

func (r *Repository) withUnsaved(paths []string, keep func(path string) bool) []string {
	paths = slices.AppendSeq(paths, maps.Keys(r.Snapshot.unsaved))
	paths = slices.DeleteFunc(paths, func(path string) bool { return !keep(path) })
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Interface returns a file's name and parameters without building its model; nil if it cannot be read.
func (r *Repository) Interface(path string) *workflow.Interface {
	if src := r.load(path); src.err == nil {
		return src.describe()
	}
	return nil
}

// Caller is a job or a step that uses a file.
type Caller struct {
	*View
	Job  *workflow.Job
	Step *workflow.Step // nil where the job calls a workflow
}

// Callers returns the uses of the view's file in its repository. Only files that mention its name are parsed.
func (v *View) Callers() (callers []Caller) {
	paths, name := v.Workflows(), filepath.Base(v.Path)
	if v.IsAction {
		if paths, name = append(paths, v.Actions()...), filepath.Base(filepath.Dir(v.Path)); filepath.Dir(v.Path) == v.Folder {
			name = "uses"
		}
	}
	for _, path := range paths {
		if !v.Mentions(path, name) {
			continue
		}
		other, err := v.Open(path)
		if err != nil {
			continue
		}
		for _, job := range other.Jobs {
			if job.Target.Path == v.Path {
				callers = append(callers, Caller{other, job, nil})
			}
		}
		for _, step := range other.Steps {
			if step.Target.Path == v.Path {
				callers = append(callers, Caller{other, step.Job, step})
			}
		}
	}
	return callers
}
