package workspace

import (
	"net/url"
	"path/filepath"
	"strings"
)

// Remote returns the owner/name of the repository's Git remote on the GitHub in use, `origin` if that is one; else "".
// It only reads Git's configuration: a remote on another host is passed over, and no program runs.
func (r *Repository) Remote() (repo string) {
	var section string
	for line := range strings.Lines(r.gitConfig()) {
		line = strings.TrimSpace(line)
		if header, ok := strings.CutPrefix(line, "["); ok {
			section, _, _ = strings.Cut(strings.ToLower(header), "]")
			continue
		}
		key, value, _ := strings.Cut(line, "=")
		if !strings.HasPrefix(section, "remote ") || !strings.EqualFold(strings.TrimSpace(key), "url") {
			continue
		}
		address, _, _ := strings.Cut(strings.TrimSpace(value), " ")
		switch name := repositoryAt(strings.Trim(address, `"`), r.Snapshot.Actions.Host()); {
		case name != "" && section == `remote "origin"`:
			return name
		case repo == "":
			repo = name
		}
	}
	return repo
}

// gitConfig returns the text of Git's configuration. That of a worktree lies outside it, so it is read only if
// the main repository points back at the worktree, which no file in here can bring about.
func (r *Repository) gitConfig() string {
	if src := r.load(r.Abs(".git/config")); src.err == nil {
		return src.text
	}
	link, ok := strings.CutPrefix(r.load(r.Abs(".git")).text, "gitdir:")
	if !ok {
		return ""
	}
	own := linked(r.Folder, link)
	if filepath.Base(filepath.Dir(own)) != "worktrees" {
		return ""
	}
	main := r.Snapshot.Repository(filepath.Dir(filepath.Dir(own)))
	back, _ := filepath.EvalSymlinks(linked(own, main.load(filepath.Join(own, "gitdir")).text))
	if here, err := filepath.EvalSymlinks(r.Abs(".git")); err != nil || here != back {
		return ""
	}
	return main.load(main.Abs("config")).text
}

// linked resolves the path that one of Git's files in folder holds.
func linked(folder, text string) string {
	path := filepath.FromSlash(strings.TrimSpace(text))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// repositoryAt returns the owner/name in a remote's address, if that is on host.
func repositoryAt(address, host string) string {
	if !strings.Contains(address, "://") {
		address = "ssh://" + strings.Replace(address, ":", "/", 1) // git@host:owner/name
	}
	u, err := url.Parse(address)
	if err != nil || host == "" {
		return ""
	}
	if name := strings.ToLower(u.Hostname()); name != host && name != "ssh."+host && name != "www."+host {
		return ""
	}
	repo := strings.TrimSuffix(strings.Trim(u.Path, "/"), ".git")
	if owner, name, _ := strings.Cut(repo, "/"); !isRepositoryName(owner) || !isRepositoryName(name) {
		return ""
	}
	return repo
}

func isRepositoryName(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_."
	return strings.Trim(name, ".") != "" && strings.Trim(strings.ToLower(name), allowed) == ""
}
