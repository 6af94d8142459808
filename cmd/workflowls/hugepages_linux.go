package main

import (
	"syscall"
	"unsafe"
)

// padding keeps the blocks below on the heap. Nothing touches them, so they take no memory.
var padding []byte

// askForHugePages spares a check most of its page faults, which are a quarter of its time, on the systems that give
// huge pages only on request.
//
// The advice holds only for memory that is already mapped, and Go maps its heap as it grows, in chunks. A block of
// whole chunks and one byte that does not fit in the free space makes that space a chunk larger.
func askForHugePages() {
	const chunk, chunks = 4 << 20, 5
	for n := 1; n <= chunks; n++ {
		padding = make([]byte, n*chunk+1)
	}
	start := uintptr(unsafe.Pointer(unsafe.SliceData(padding)))
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start, 2*chunks*chunk+chunk, syscall.MADV_HUGEPAGE)
	padding = nil
}
