package main

import (
	"syscall"
	"unsafe"
)

// padding keeps the blocks below on the heap. Nothing touches them, so they take no memory.
var padding []byte

// askForHugePages covers at least so many bytes of the heap's growth, up to 24 MB. On systems that give huge pages only on
// request, that spares a check most of its page faults, which are a quarter of its time.
//
// The advice holds only for memory that is already mapped, and Go maps its heap as it grows, in chunks. A block of
// whole chunks and one byte that does not fit in the free space makes that space a chunk larger.
func askForHugePages(bytes int64) {
	const chunk = 4 << 20
	for n := range min(1+bytes/chunk, 6) {
		padding = make([]byte, (n+1)*chunk+1)
	}
	start := uintptr(unsafe.Pointer(unsafe.SliceData(padding)))
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start, uintptr(2*len(padding)+chunk), syscall.MADV_HUGEPAGE)
	padding = nil
}
