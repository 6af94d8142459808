package workspace_test

import (
	"path/filepath"
	"testing"

	"workflowls/internal/fixture"
)

func TestRemote(t *testing.T) {
	origin := func(address string) string { return "[remote \"origin\"]\r\n\turl = " + address + "\r\n" }
	const upstream = "[remote \"upstream\"]\n\turl = https://github.com/up/stream\n"
	for config, want := range map[string]string{
		origin("https://github.com/o/r.git"):                      "o/r",
		origin("https://me:secret@GitHub.com/o/r.js/ # note"):     "o/r.js",
		origin("git@github.com:o/r.git"):                          "o/r",
		origin("ssh://git@ssh.github.com:443/o/r"):                "o/r",
		upstream + origin(`"git@github.com:o/r"`):                 "o/r",
		origin("https://example.com/o/r") + upstream:              "up/stream",
		origin("https://github.com.example.com/o/r"):              "",
		origin("https://github.com/o/../x"):                       "",
		origin("https://github.com/o"):                            "",
		origin("../local"):                                        "",
		"[submodule \"s\"]\n\turl = https://github.com/o/r.git\n": "",
	} {
		repo := fixture.Load(t, "-- .git/config --\n"+config)
		if got := repo.Snapshot.Repository(repo.Root).Remote(); got != want {
			t.Errorf("%q: got %q, want %q", config, got, want)
		}
	}
}

func TestRemoteOfAWorktree(t *testing.T) {
	repo := fixture.Load(t, `-- .git/config --
[remote "origin"]
	url = git@github.com:o/r.git
-- .git/worktrees/tree/gitdir --
../../../tree/.git
-- tree/.git --
gitdir: ../.git/worktrees/tree
-- impostor/.git --
gitdir: ../.git/worktrees/tree
`)
	for folder, want := range map[string]string{"tree": "o/r", "impostor": "", "none": ""} {
		if got := repo.Snapshot.Repository(filepath.Join(repo.Root, folder)).Remote(); got != want {
			t.Errorf("%s: got %q, want %q", folder, got, want)
		}
	}
}
