package actions

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"workflowls/schema/catalog"
)

// Version is a ref's name read as a version, such as v4, 1.2.3-rc.1 or release/v1.
type Version struct {
	Numbers []int
	Suffix  string // after the hyphen; it marks a prerelease or a variant
}

// ParseVersion reads a ref's name as a version.
func ParseVersion(name string) (Version, bool) {
	if folder, rest, ok := strings.Cut(name, "/"); ok && slices.Contains([]string{"release", "releases", "unstable"}, folder) {
		name = rest
	}
	numbers, suffix, _ := strings.Cut(strings.TrimLeft(name, "vV"), "-")
	version := Version{make([]int, 0, 3), suffix}
	for part := range strings.SplitSeq(numbers, ".") {
		number, err := strconv.ParseUint(part, 10, 31)
		if err != nil {
			return Version{}, false
		}
		version.Numbers = append(version.Numbers, int(number))
	}
	return version, true
}

// Compare orders versions from old to new. A floating v4 comes after every v4.x, as it follows the newest of them.
func (v Version) Compare(other Version) int {
	shared := min(len(v.Numbers), len(other.Numbers))
	if order := cmp.Or(slices.Compare(v.Numbers[:shared], other.Numbers[:shared]), len(other.Numbers)-len(v.Numbers)); order != 0 {
		return order
	}
	if v.Suffix == "" || other.Suffix == "" {
		return len(other.Suffix) - len(v.Suffix)
	}
	// Longer numbers are larger: beta.10 follows beta.9.
	const digits = "0123456789"
	return cmp.Or(cmp.Compare(strings.TrimRight(v.Suffix, digits), strings.TrimRight(other.Suffix, digits)),
		len(v.Suffix)-len(other.Suffix), cmp.Compare(v.Suffix, other.Suffix))
}

// Covers reports whether other is this version or a more precise one, as v4.2.1 is for v4.
func (v Version) Covers(other Version) bool {
	return len(v.Numbers) <= len(other.Numbers) && slices.Equal(v.Numbers, other.Numbers[:len(v.Numbers)]) &&
		(v.Suffix == other.Suffix || len(v.Numbers) < len(other.Numbers))
}

// newestFirst sorts a copy of refs: versions from new to old, then all other names.
func newestFirst(refs []catalog.Ref) []catalog.Ref {
	type versioned struct {
		ref     catalog.Ref
		version Version
	}
	var versions []versioned
	var others []catalog.Ref
	for _, ref := range refs {
		if version, ok := ParseVersion(ref.Name); ok {
			versions = append(versions, versioned{ref, version})
		} else {
			others = append(others, ref)
		}
	}
	slices.SortFunc(versions, func(a, b versioned) int {
		return cmp.Or(b.version.Compare(a.version), cmp.Compare(a.ref.Name, b.ref.Name))
	})
	slices.SortFunc(others, func(a, b catalog.Ref) int { return cmp.Compare(a.Name, b.Name) })
	sorted := make([]catalog.Ref, 0, len(refs))
	for _, v := range versions {
		sorted = append(sorted, v.ref)
	}
	return append(sorted, others...)
}

// commitOf returns the commit of a tag or else of a branch, or "".
func commitOf(refs []catalog.Ref, name string) (commit string) {
	for _, ref := range refs {
		if ref.Name == name && (commit == "" || !ref.Branch) {
			commit = ref.Commit
		}
	}
	return commit
}

// versionsAt lists the version tags of a commit, the most precise first.
func versionsAt(refs []catalog.Ref, commit string) (names []string) {
	var tags []catalog.Ref
	for _, ref := range refs {
		if ref.Commit == commit && !ref.Branch {
			tags = append(tags, ref)
		}
	}
	for _, tag := range newestFirst(tags) {
		if _, ok := ParseVersion(tag.Name); ok {
			names = append(names, tag.Name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int {
		a, _, _ = strings.Cut(a, "-")
		b, _, _ = strings.Cut(b, "-")
		return strings.Count(b, ".") - strings.Count(a, ".")
	})
	return names
}
