package workspace

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
)

// source is one version of a file, with what has been worked out from it.
type source struct {
	stamp stamp
	text  string
	err   error

	parsed  sync.Once
	latest  atomic.Pointer[syntax.Document] // until it is parsed, that of an earlier version
	linking sync.Mutex
	file    *workflow.File
	reads   *reads // what file was built from

	described sync.Once
	iface     *workflow.Interface
}

// edited returns the version that follows s, which may be nil.
func (s *source) edited(text string) *source {
	next := &source{text: text}
	next.stamp.edit = edits.Add(1)
	if s != nil {
		next.latest.Store(s.latest.Load())
	}
	return next
}

// edits numbers the unsaved versions. A stamp holds the number, as a pointer would keep old versions alive.
var edits atomic.Int64

func (s *source) document() *syntax.Document {
	s.parsed.Do(func() { s.latest.Store(s.latest.Load().Reparse(s.text)) })
	return s.latest.Load()
}

func (s *source) describe() *workflow.Interface {
	s.described.Do(func() { s.iface = workflow.InterfaceOf(s.document()) })
	return s.iface
}

// stamp tells versions of a file or folder apart. It is zero for one that does not exist.
type stamp struct {
	edit, size, time int64
	mode             fs.FileMode
}

func (s *Snapshot) stamp(path string) stamp {
	if src := s.unsaved[path]; src != nil {
		return src.stamp
	}
	return s.stat(path).stamp
}

// status is what the disk says of a path.
type status struct {
	stamp  stamp // of what it leads to
	isLink bool
	err    error
}

func (s *Snapshot) stat(path string) *status {
	if known, ok := s.stamps.Load(path); ok {
		return known.(*status)
	}
	found := &status{}
	info, err := os.Lstat(path)
	if found.isLink = err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0; found.isLink {
		info, err = os.Stat(path)
	}
	switch {
	case err == nil:
		found.stamp = stamp{size: info.Size(), time: info.ModTime().UnixNano(), mode: info.Mode()}
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		found.err = fs.ErrNotExist
	default:
		found.err = errors.Unwrap(err)
	}
	s.stamps.Store(path, found)
	return found
}

// Size returns the size of a file on disk, or 0.
func (s *Snapshot) Size(path string) int64 { return s.stamp(path).size }

// IsFolder reports whether a path leads to a folder on disk.
func (s *Snapshot) IsFolder(path string) bool { return s.stamp(path).mode.IsDir() }

// ErrOutside is the error for a path that leads out of its repository.
var ErrOutside = errors.New("it leads outside the repository, so it is not read")

// load returns the current version of a file in the repository at root.
func (s *Snapshot) load(root, path string) *source {
	if src := s.unsaved[path]; src != nil {
		return src
	}
	current := s.stamp(path)
	cached, ok := s.shared.disk.Load(path)
	if ok && cached.(*source).stamp == current {
		return cached.(*source)
	}
	src := &source{stamp: current}
	src.text, src.err = s.read(root, path, current)
	if ok {
		s.shared.disk.Store(path, src)
		return src
	}
	cached, _ = s.shared.disk.LoadOrStore(path, src)
	return cached.(*source)
}

// read returns at most one byte more than can be parsed. An error for what does not exist is fs.ErrNotExist.
func (s *Snapshot) read(root, path string, at stamp) (string, error) {
	if err := s.confine(root, path); err != nil {
		return "", err
	}
	if !at.mode.IsRegular() {
		return "", errors.New("it is not a regular file")
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // it may have become a pipe; and this saves four system calls
	if err != nil {
		return "", errors.Unwrap(err)
	}
	defer file.Close()
	text := bytes.NewBuffer(make([]byte, 0, min(at.size, syntax.MaxSize)+bytes.MinRead))
	_, err = text.ReadFrom(io.LimitReader(file, syntax.MaxSize+1))
	return unsafe.String(unsafe.SliceData(text.Bytes()), text.Len()), err // nothing else holds the bytes
}

// confine checks that path exists, and that neither it nor a symbolic link in it leads out of root.
func (s *Snapshot) confine(root, path string) error {
	if !inside(root, path) {
		return ErrOutside
	}
	for part := path; len(part) > len(root); part = filepath.Dir(part) {
		if !s.stat(part).isLink {
			continue
		}
		target, err := filepath.EvalSymlinks(part)
		realRoot, _ := filepath.EvalSymlinks(root)
		switch {
		case errors.Is(err, fs.ErrNotExist), err == nil && !inside(realRoot, target):
			return ErrOutside
		case err != nil:
			return errors.New("its symbolic links form a loop")
		}
	}
	return s.stat(path).err
}

// inside compares two clean, absolute paths.
func inside(root, path string) bool {
	rest, below := strings.CutPrefix(path, strings.TrimSuffix(root, string(filepath.Separator)))
	return below && (rest == "" || os.IsPathSeparator(rest[0]))
}

// reads records the versions of the files that a result depends on.
type reads struct {
	mu         sync.Mutex
	stamps     map[string]stamp
	generation uint64 // of the actions store
}

func (s *Snapshot) newReads() *reads {
	return &reads{stamps: map[string]stamp{}, generation: s.Actions.Generation()}
}

func (r *reads) add(path string, at stamp) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stamps[path] = at
}

// current reports whether the snapshot has the same versions.
func (r *reads) current(s *Snapshot) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for path, at := range r.stamps {
		if s.stamp(path) != at {
			return false
		}
	}
	return r.generation == s.Actions.Generation()
}
