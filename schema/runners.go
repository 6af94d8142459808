package schema

import "strings"

// RunnersURL is GitHub's page on its hosted runners.
const RunnersURL = DocsURL + "reference/runners/github-hosted-runners"

// The values of `runner.os`.
const (
	Linux   = "Linux"
	Windows = "Windows"
	MacOS   = "macOS"
)

// Label is a runner label that GitHub defines. Dates are YYYY-MM-DD, so they compare as text.
type Label struct {
	Name       string
	OS, Arch   string // as `runner.os` and `runner.arch`; empty if the label leaves it open
	Image      string // empty for the default labels of self-hosted runners
	Note       string
	Deprecated string
	Retired    string
	Successor  string
}

// Labels lists them, the most used first. Sources: actions/runner-images and GitHub's changelog, to November 2026.
var Labels = []Label{
	{Name: "ubuntu-latest", OS: Linux, Arch: "X64", Image: "Ubuntu 26.04"},
	{Name: "windows-latest", OS: Windows, Arch: "X64", Image: "Windows Server 2025"},
	{Name: "macos-latest", OS: MacOS, Arch: "ARM64", Image: "macOS 26"},
	{Name: "ubuntu-26.04", OS: Linux, Arch: "X64", Image: "Ubuntu 26.04"},
	{Name: "ubuntu-24.04", OS: Linux, Arch: "X64", Image: "Ubuntu 24.04"},
	{Name: "ubuntu-26.04-arm", OS: Linux, Arch: "ARM64", Image: "Ubuntu 26.04"},
	{Name: "ubuntu-24.04-arm", OS: Linux, Arch: "ARM64", Image: "Ubuntu 24.04"},
	{Name: "ubuntu-slim", OS: Linux, Arch: "X64", Image: "Ubuntu in a container", Note: "It has one CPU and few tools, and stops a job after 15 minutes."},
	{Name: "windows-2025", OS: Windows, Arch: "X64", Image: "Windows Server 2025"},
	{Name: "windows-2025-vs2026", OS: Windows, Arch: "X64", Image: "Windows Server 2025"},
	{Name: "windows-2022", OS: Windows, Arch: "X64", Image: "Windows Server 2022"},
	{Name: "windows-11-arm", OS: Windows, Arch: "ARM64", Image: "Windows 11"},
	{Name: "windows-11-vs2026-arm", OS: Windows, Arch: "ARM64", Image: "Windows 11"},
	{Name: "macos-26", OS: MacOS, Arch: "ARM64", Image: "macOS 26"},
	{Name: "macos-15", OS: MacOS, Arch: "ARM64", Image: "macOS 15"},
	{Name: "macos-26-intel", OS: MacOS, Arch: "X64", Image: "macOS 26"},
	{Name: "macos-15-intel", OS: MacOS, Arch: "X64", Image: "macOS 15", Note: "GitHub promises it until August 2027."},
	{Name: "macos-latest-large", OS: MacOS, Arch: "X64", Image: "macOS 26", Note: larger},
	{Name: "macos-latest-xlarge", OS: MacOS, Arch: "ARM64", Image: "macOS 26", Note: larger},
	{Name: "macos-26-large", OS: MacOS, Arch: "X64", Image: "macOS 26", Note: larger},
	{Name: "macos-26-xlarge", OS: MacOS, Arch: "ARM64", Image: "macOS 26", Note: larger},
	{Name: "macos-15-large", OS: MacOS, Arch: "X64", Image: "macOS 15", Note: larger},
	{Name: "macos-15-xlarge", OS: MacOS, Arch: "ARM64", Image: "macOS 15", Note: larger},
	{Name: "xcode-27", OS: MacOS, Arch: "ARM64", Image: "macOS 27"},
	{Name: "xcode-27-xlarge", OS: MacOS, Arch: "ARM64", Image: "macOS 27", Note: larger},

	{Name: "self-hosted", Note: "Every self-hosted runner has this label, unless its owner removes it."},
	{Name: "linux", OS: Linux, Note: automatic},
	{Name: "windows", OS: Windows, Note: automatic},
	{Name: "macOS", OS: MacOS, Note: automatic},
	{Name: "x64", Arch: "X64", Note: automatic},
	{Name: "ARM64", Arch: "ARM64", Note: automatic},
	{Name: "ARM", Arch: "ARM", Note: automatic},

	{Name: "ubuntu-22.04", OS: Linux, Arch: "X64", Image: "Ubuntu 22.04", Deprecated: "2026-09-17", Retired: "2027-04-17", Successor: "ubuntu-24.04"},
	{Name: "ubuntu-22.04-arm", OS: Linux, Arch: "ARM64", Image: "Ubuntu 22.04", Deprecated: "2026-09-17", Retired: "2027-04-17", Successor: "ubuntu-24.04-arm"},
	{Name: "ubuntu-20.04", OS: Linux, Arch: "X64", Image: "Ubuntu 20.04", Retired: "2025-04-15", Successor: "ubuntu-24.04"},
	{Name: "ubuntu-18.04", OS: Linux, Arch: "X64", Image: "Ubuntu 18.04", Retired: "2023-04-03", Successor: "ubuntu-24.04"},
	{Name: "ubuntu-16.04", OS: Linux, Arch: "X64", Image: "Ubuntu 16.04", Retired: "2021", Successor: "ubuntu-24.04"},
	{Name: "windows-2019", OS: Windows, Arch: "X64", Image: "Windows Server 2019", Retired: "2025-06-30", Successor: "windows-2022"},
	{Name: "windows-2016", OS: Windows, Arch: "X64", Image: "Windows Server 2016", Retired: "2022", Successor: "windows-2022"},
	{Name: "macos-14", OS: MacOS, Arch: "ARM64", Image: "macOS 14", Deprecated: "2026-07-06", Retired: "2026-11-02", Successor: "macos-15"},
	{Name: "macos-14-large", OS: MacOS, Arch: "X64", Image: "macOS 14", Deprecated: "2026-07-06", Retired: "2026-11-02", Successor: "macos-15-large"},
	{Name: "macos-14-xlarge", OS: MacOS, Arch: "ARM64", Image: "macOS 14", Deprecated: "2026-07-06", Retired: "2026-11-02", Successor: "macos-15-xlarge"},
	{Name: "macos-13", OS: MacOS, Arch: "X64", Image: "macOS 13", Retired: "2025-12-04", Successor: "macos-15-intel"},
	{Name: "macos-13-large", OS: MacOS, Arch: "X64", Image: "macOS 13", Retired: "2025-12-04", Successor: "macos-15-large"},
	{Name: "macos-13-xlarge", OS: MacOS, Arch: "ARM64", Image: "macOS 13", Retired: "2025-12-04", Successor: "macos-15-xlarge"},
	{Name: "macos-12", OS: MacOS, Arch: "X64", Image: "macOS 12", Retired: "2024-12-03", Successor: "macos-15-intel"},
	{Name: "macos-12-large", OS: MacOS, Arch: "X64", Image: "macOS 12", Retired: "2024-12-03", Successor: "macos-15-large"},
	{Name: "macos-latest-xl", OS: MacOS, Arch: "X64", Image: "macOS", Retired: "2024", Successor: "macos-latest-large"},
	{Name: "macos-13-xl", OS: MacOS, Arch: "X64", Image: "macOS 13", Retired: "2024", Successor: "macos-15-large"},
	{Name: "macos-12-xl", OS: MacOS, Arch: "X64", Image: "macOS 12", Retired: "2024", Successor: "macos-15-large"},
	{Name: "macos-11", OS: MacOS, Arch: "X64", Image: "macOS 11", Retired: "2024", Successor: "macos-15-intel"},
	{Name: "macos-10.15", OS: MacOS, Arch: "X64", Image: "macOS 10.15", Retired: "2022", Successor: "macos-15-intel"},
}

const (
	larger    = "It is a larger runner, billed by the minute."
	automatic = "Self-hosted runners get this label from their machine."
)

// FindLabel returns the label of that name, case ignored, or nil for one that a runner's owner chose.
func FindLabel(name string) *Label {
	for i := range Labels {
		if len(Labels[i].Name) == len(name) && strings.EqualFold(Labels[i].Name, name) {
			return &Labels[i]
		}
	}
	return nil
}

// IsHosted reports whether the label selects one of GitHub's own runners.
func (l *Label) IsHosted() bool { return l != nil && l.Image != "" }

// IsRetired reports whether the label had stopped working by today, a YYYY-MM-DD date.
func (l *Label) IsRetired(today string) bool {
	return l != nil && l.Retired != "" && l.Retired <= today
}
