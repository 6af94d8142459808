package actions

import (
	"time"

	"workflowls/analysis/workflow"
)

// Result is what is known of the target of a `uses`.
type Result struct {
	// Interface is nil if the target is unknown.
	Interface *workflow.Interface
	// Exact is set if this is certainly what runs: a commit, or a ref fetched lately.
	Exact bool
	// Version is the tag, branch or commit of the catalog that Interface comes from; empty if it was fetched.
	Version string
	// Nearest is set if the catalog lacks the ref, and Version only stands in for it.
	Nearest bool
	// Missing is set only on proof: the repository can be read and lacks the ref or the path.
	Missing Missing
	// Source is the text of a fetched file.
	Source string
}

// Missing tells what a readable repository lacks.
type Missing uint8

// What can be proved missing.
const (
	MissingRef Missing = iota + 1
	MissingPath
)

type question struct {
	uses    workflow.Uses
	confirm bool
}

type answer struct {
	result Result
	until  time.Time
}

// rethinkAfter is how often a repeated question gets the chance to start a fetch that has become due.
const rethinkAfter = 30 * time.Second

// Lookup returns what is known of a remote action or reusable workflow.
func (s *Store) Lookup(u workflow.Uses) Result { return s.answer(question{uses: u}) }

// Confirm is Lookup for a rule that is about to report a mismatch, such as an unknown input. As the ref may have
// moved, it asks GitHub even if the catalog has the ref, and calls only a very recent reply exact.
func (s *Store) Confirm(u workflow.Uses) Result { return s.answer(question{uses: u, confirm: true}) }

// Workflow returns the model of a reusable workflow that has been fetched, or nil. Its own `uses` are not resolved.
func (s *Store) Workflow(u workflow.Uses) *workflow.File {
	if !u.NamesWorkflow() {
		return nil
	}
	text := s.Lookup(u).Source
	if text == "" {
		return nil
	}
	s.mu.Lock()
	file := s.known(u).parse(text)
	s.mu.Unlock()
	return file.model()
}

func (s *Store) answer(q question) Result {
	if q.uses.Form != workflow.Remote {
		return Result{}
	}
	now := s.now()
	s.mu.RLock()
	a := s.answers[q]
	s.mu.RUnlock()
	if now.Before(a.until) {
		return a.result
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	result := s.resolve(q)
	s.answers[q] = answer{result, now.Add(rethinkAfter)}
	return result
}

func (s *Store) resolve(q question) Result {
	listed := s.known(q.uses).lookup(q.uses)
	settled := listed.Exact || listed.Interface != nil && !listed.Nearest && !q.confirm
	ask := !settled || s.options.Describe
	r := s.definition(q.uses, q.confirm)
	if !ask && s.entries[r.key] == nil {
		return listed
	}
	found, current := r.get(s, ask)
	if !settled && s.online != nil {
		s.entries[r.key].needed = true
	}
	switch {
	case found == nil:
	case found.Missing != 0 && current && !listed.Exact:
		return Result{Missing: found.Missing}
	case found.Missing == 0:
		if file := s.known(q.uses).parse(found.Text); file.Using != "" || q.uses.NamesWorkflow() && file.isWorkflow {
			return Result{Interface: file.Interface, Exact: current && file.intact, Source: found.Text}
		}
	}
	return listed
}
