// Package shellcheck runs the user's own shellcheck on scripts, in the background, and remembers its findings.
// It knows nothing of YAML: every span is a range of bytes in a script's text.
package shellcheck

import (
	"context"
	"errors"
	"hash/maphash"
	"os/exec"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"workflowls/analysis/syntax"
)

const (
	timeLimit      = 5 * time.Second // for one process
	batchSize      = 16 << 10        // starting a process costs more than checking a usual script
	batchScripts   = 100
	maxWorkers     = 8
	generationSize = 20_000 // scripts and findings; two generations are kept
)

// Script is one text to check.
type Script struct {
	Text  string
	Holes []syntax.Span // its `${{ }}`, in order
	POSIX bool          // sh runs it, not bash
}

// Options configure a Checker. The callbacks are optional and run on background goroutines.
type Options struct {
	KeepAll  bool // for a single run, which asks for each result once more
	OnChange func()
	OnNotice func(message string)
}

// Checker is safe for concurrent use. A nil one is never Available.
type Checker struct {
	options    Options
	timeLimit  time.Duration
	program    func() (string, error)
	seed       maphash.Seed
	ctx        context.Context
	stop       context.CancelFunc
	generation atomic.Uint64
	noticed    sync.Once

	mu         sync.Mutex
	idle       sync.Cond
	young, old map[key][]Finding
	size       int
	waiting    map[string][]Script // by file, for its newest version only
	running    map[key]bool
	workers    int
}

// The text decides where its holes are, so they are no part of the key.
type key struct {
	hash  uint64
	posix bool
}

// New does no I/O.
func New(options Options) *Checker {
	c := &Checker{options: options, timeLimit: timeLimit, seed: maphash.MakeSeed(), waiting: map[string][]Script{}, running: map[key]bool{}}
	// LookPath refuses what a relative entry of PATH finds, so the working directory cannot supply the program.
	c.program = sync.OnceValues(func() (string, error) { return exec.LookPath("shellcheck") })
	c.ctx, c.stop = context.WithCancel(context.Background())
	c.idle.L = &c.mu
	return c
}

// Available reports whether shellcheck is on the user's PATH.
func (c *Checker) Available() bool {
	if c == nil {
		return false
	}
	_, err := c.program()
	return err == nil
}

// Generation changes whenever new findings have arrived.
func (c *Checker) Generation() uint64 {
	if c == nil {
		return 0
	}
	return c.generation.Load()
}

// Findings returns at once what is known of each script of a file. The others are checked in the background,
// in place of any that still wait from an earlier version of that file.
func (c *Checker) Findings(file string, scripts []Script) [][]Finding {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.waiting, file)
	all := make([][]Finding, len(scripts))
	for i, s := range scripts {
		var known bool
		if all[i], known = c.recall(c.key(s)); !known {
			c.waiting[file] = append(c.waiting[file], s)
		}
	}
	for len(c.waiting) > 0 && c.workers < min(runtime.GOMAXPROCS(0), maxWorkers) {
		c.workers++
		go c.work()
	}
	return all
}

// Wait returns when no script is left to check.
func (c *Checker) Wait() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.workers > 0 {
		c.idle.Wait()
	}
}

// Close ends the running processes, and waits until their files are removed.
func (c *Checker) Close() {
	c.stop()
	c.Wait()
}

func (c *Checker) key(s Script) key { return key{maphash.String(c.seed, s.Text), s.POSIX} }

func (c *Checker) recall(k key) ([]Finding, bool) {
	found, ok := c.young[k]
	if !ok {
		if found, ok = c.old[k]; ok {
			c.remember(k, found)
		}
	}
	return found, ok
}

func (c *Checker) remember(k key, found []Finding) {
	if c.young == nil || c.size > generationSize && !c.options.KeepAll {
		c.young, c.old, c.size = map[key][]Finding{}, c.young, 0
	}
	c.young[k] = found
	c.size += 1 + len(found)
}

func (c *Checker) work() {
	for batch := c.take(); batch != nil; batch = c.take() {
		if c.check(batch) {
			c.generation.Add(1)
			if c.options.OnChange != nil {
				c.options.OnChange()
			}
		}
	}
}

// take returns the next scripts, all of one dialect. With nil, the worker has ended.
func (c *Checker) take() (batch []Script) {
	c.mu.Lock()
	defer c.mu.Unlock()
	size := 0
	for file, scripts := range c.waiting {
		for ; len(scripts) > 0 && c.ctx.Err() == nil; scripts = scripts[1:] {
			s, k := scripts[0], c.key(scripts[0])
			if _, known := c.recall(k); known || c.running[k] {
				continue
			}
			if size += len(s.Text); batch != nil && (size > batchSize || len(batch) == batchScripts || s.POSIX != batch[0].POSIX) {
				c.waiting[file] = scripts
				return batch
			}
			c.running[k], batch = true, append(batch, s)
		}
		delete(c.waiting, file)
	}
	if batch == nil {
		c.workers--
		c.idle.Broadcast()
	}
	return batch
}

// check stores the results of a batch, and reports whether it had any finding. A script on which shellcheck
// fails counts as clean, so that it is not tried again.
func (c *Checker) check(batch []Script) (found bool) {
	program, _ := c.program()
	ctx, cancel := context.WithTimeout(c.ctx, c.timeLimit)
	defer cancel()
	results, err := run(ctx, program, batch)
	if errors.Is(err, context.DeadlineExceeded) && len(batch) > 1 {
		// One slow script must not cost the others their findings.
		for i := range batch {
			found = c.check(batch[i:i+1]) || found
		}
		return found
	}
	if err != nil && c.ctx.Err() == nil && c.options.OnNotice != nil {
		c.noticed.Do(func() { c.options.OnNotice(trouble(err, c.timeLimit)) })
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, s := range batch {
		delete(c.running, c.key(s))
		c.remember(c.key(s), results[i])
		found = found || len(results[i]) > 0
	}
	return found
}

func trouble(err error, limit time.Duration) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return "shellcheck took over " + limit.String() + " on a script, which is left unchecked"
	}
	return "shellcheck failed, so some scripts are left unchecked: " + err.Error()
}
