//go:build !unix

package main

import "io/fs"

func restoreOwner(string, fs.FileInfo) {}
