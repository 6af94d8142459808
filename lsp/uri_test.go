package lsp

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.lsp.dev/uri"
)

// spellings lists, for each path, the URIs that editors send for it. The server's own comes first.
var spellings = []struct {
	path        string
	uris        []uri.URI
	windowsOnly bool
}{
	{path: "/home/me/ci.yml", uris: []uri.URI{"file:///home/me/ci.yml", "file:/home/me/ci.yml", "file:///home/me/sub/../ci.yml"}},
	{path: "/a b/é@1+2/ci.yml", uris: []uri.URI{"file:///a%20b/%C3%A9%401%2B2/ci.yml", "file:///a%20b/%c3%a9@1+2/ci.yml", "file:///a b/é@1+2/ci.yml"}},
	{path: "/c#/100%/%20/ci.yml", uris: []uri.URI{"file:///c%23/100%25/%2520/ci.yml"}},
	{path: "c:/Users/Me/ci.yml", uris: []uri.URI{"file:///c%3A/Users/Me/ci.yml", "file:///C:/Users/Me/ci.yml", "file:///c:/Users/Me/ci.yml", "file:///C%3a/Users/Me/ci.yml"}},
	{path: "d:/My Code (x86)/ci.yml", uris: []uri.URI{"file:///d%3A/My%20Code%20%28x86%29/ci.yml", "file:///D:/My%20Code%20(x86)/ci.yml"}},
	{path: "//server/Share/ci.yml", windowsOnly: true, uris: []uri.URI{"file://server/Share/ci.yml", "file://SERVER/Share/ci.yml", "file:////server/Share/ci.yml"}},
	{path: "//wsl$/Debian/ci.yml", windowsOnly: true, uris: []uri.URI{"file://wsl%24/Debian/ci.yml", "file://wsl$/Debian/ci.yml"}},
}

func TestEverySpellingOfAURIGivesOnePath(t *testing.T) {
	for _, file := range spellings {
		if file.windowsOnly && runtime.GOOS != "windows" {
			continue
		}
		path := filepath.FromSlash(file.path)
		closed := &call{at: &state{}}
		if got := closed.uriOf(path); got != file.uris[0] {
			t.Errorf("the URI of %s is %s, want %s", path, got, file.uris[0])
		}
		for _, spelling := range file.uris {
			if got := pathOf(spelling); got != path {
				t.Errorf("the path of %s is %s, want %s", spelling, got, path)
			}
			open := &call{at: &state{open: map[string]*document{pathOf(spelling): {uri: spelling}}}}
			if got := open.uriOf(path); got != spelling {
				t.Errorf("a file opened as %s is named %s", spelling, got)
			}
		}
	}
}

func TestOnlyAFileURIHasAPath(t *testing.T) {
	for _, u := range []uri.URI{"", "untitled:Untitled-1", "git:/c%3A/.github/workflows/ci.yml?ref", "fugitive:///.git//0/action.yml"} {
		if path := pathOf(u); path != "" {
			t.Errorf("%q has the path %s", u, path)
		}
	}
}

// Neovim and Emacs send `C:` and leave `@` as it is; VS Code sends `c%3A` and `%40`.
func TestDiagnosticsReachAURIInAnotherSpelling(t *testing.T) {
	const name = "my @repo/.github/workflows/ci.yml"
	s := start(t, "-- "+name+" --\non: push\n", object{})
	path := strings.TrimPrefix(filepath.ToSlash(filepath.Join(s.Root, name)), "/")
	spelling := "file:///" + strings.ReplaceAll(path, " ", "%20")
	s.notify("textDocument/didOpen", object{"textDocument": object{"uri": spelling, "version": 1, "text": "on: push\njob: {}\n"}})
	if published := <-s.published; pathOf(published.URI) != pathOf(uri.URI(spelling)) || len(published.Diagnostics) == 0 {
		t.Errorf("opened %s and got %d diagnostics for %s", spelling, len(published.Diagnostics), published.URI)
	}
}
