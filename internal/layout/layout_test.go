// Package layout holds the test that keeps the architecture as docs/architecture.md describes it.
package layout

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages, with those below them, so that imports point down.
var layers = []string{
	"cmd", "lsp", "analysis/ide", "analysis/rules", "analysis/edit", "analysis/taint", "analysis/plan", "analysis/workspace", "analysis/shellcheck",
	"analysis/actions", "analysis/workflow", "analysis/script", "analysis/matrix", "analysis/expr", "analysis/syntax", "schema", "internal",
}

// libraries names the one package that may import each.
var libraries = map[string]string{"go.lsp.dev/": "lsp", "gopkg.in/yaml": "analysis/syntax", "mvdan.cc/sh": "analysis/script"}

func layer(path string) int {
	return slices.IndexFunc(layers, func(name string) bool { return strings.HasPrefix(path+"/", name+"/") })
}

func TestImportsPointDown(t *testing.T) {
	checked := 0
	err := fs.WalkDir(os.DirFS("../.."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == "node_modules" || path == "internal/fixture" {
			return fs.SkipDir
		}
		if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("../..", path), nil, parser.ImportsOnly)
		if checked++; err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if own, ok := strings.CutPrefix(imported, "workflowls/"); ok && (layer(own) < layer(path) || layer(path) < 0) {
				t.Errorf("%s imports %s, which is not below it", path, own)
			}
			for library, owner := range libraries {
				if strings.HasPrefix(imported, library) && layer(path) != layer(owner) {
					t.Errorf("%s imports %s, which belongs to %s", path, imported, owner)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}
