package workflow

import "strings"

// Form is the way a `uses` value names its target.
type Form uint8

// The forms of `uses`.
const (
	Malformed Form = iota
	Remote         // owner/repo/path@ref
	Workspace      // ./path, found in the runner's workspace
	Self           // $/path, found in the repository of the file itself
	Docker         // docker://image
)

// Uses is a parsed `uses` value. Owner and Repo ignore case on GitHub; Path and Ref do not.
type Uses struct {
	Form        Form
	Owner, Repo string
	Path        string // with forward slashes and no prefix; for Docker, the image
	Ref         string
}

// ParseUses splits a `uses` value. A malformed one keeps the parts that it has.
func ParseUses(text string) Uses {
	if image, ok := strings.CutPrefix(text, "docker://"); ok {
		return Uses{Form: Docker, Path: image}
	}
	if path, ok := strings.CutPrefix(text, "$/"); ok {
		return Uses{Form: Self, Path: path}
	}
	if strings.HasPrefix(text, "./") || strings.HasPrefix(text, `.\`) {
		return Uses{Form: Workspace, Path: strings.ReplaceAll(text[2:], `\`, "/")}
	}
	var u Uses
	name, ref, _ := strings.Cut(text, "@")
	u.Ref = ref
	u.Owner, name, _ = strings.Cut(name, "/")
	u.Repo, name, _ = strings.Cut(name, "/")
	u.Path = strings.Trim(name, "/")
	if u.Owner != "" && u.Owner != ".." && u.Repo != "" && ref != "" && !strings.Contains(ref, "@") {
		u.Form = Remote
	}
	return u
}

// IsLocal reports whether the target lies in this repository.
func (u Uses) IsLocal() bool { return u.Form == Workspace || u.Form == Self }

// Repository returns owner/repo.
func (u Uses) Repository() string { return u.Owner + "/" + u.Repo }

// Name returns owner/repo/path, without the ref.
func (u Uses) Name() string {
	if u.Path == "" {
		return u.Repository()
	}
	return u.Repository() + "/" + u.Path
}

// Is reports whether this is the remote action owner/repo[/path], at any ref.
func (u Uses) Is(name string) bool {
	owner, rest, _ := strings.Cut(name, "/")
	repo, path, _ := strings.Cut(rest, "/")
	return u.Form == Remote && strings.EqualFold(u.Repo, repo) && strings.EqualFold(u.Owner, owner) && u.Path == path
}

// IsPinned reports whether the ref is a full commit id.
func (u Uses) IsPinned() bool {
	return (len(u.Ref) == 40 || len(u.Ref) == 64) && strings.Trim(u.Ref, "0123456789abcdefABCDEF") == ""
}

// NamesWorkflow reports whether the path has the only shape that a job may call.
func (u Uses) NamesWorkflow() bool {
	name, ok := strings.CutPrefix(u.Path, ".github/workflows/")
	return ok && !strings.Contains(name, "/") && IsYAML(name)
}

// IsYAML reports whether GitHub reads a file of this name as YAML.
func IsYAML(name string) bool {
	return strings.HasSuffix(name, ".yml") || strings.HasSuffix(name, ".yaml")
}
