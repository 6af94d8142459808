package rules

import (
	"slices"
	"strconv"
	"strings"

	"workflowls/analysis/syntax"
)

var _ = register(&Rule{
	Code:     "invalid-container",
	Severity: Warning,
	Summary:  "A container or a service cannot start as it is written.",
	Doc: "It needs an image, whose name Docker takes only in lower case. A port is `CONTAINER` or `HOST:CONTAINER`, and credentials need both their keys. " +
		"A service whose image is written as an empty string is an error.",
	Bad:  "services:\n  db:\n    image: postgres:18\n    ports: ['5432:543200']",
	Good: "services:\n  db:\n    image: postgres:18\n    ports: ['5432:5432']",
	Check: func(p *Pass) {
		for _, job := range p.Jobs {
			for _, container := range containersOf(p, job) {
				if p.Intact(container) {
					checkContainer(p, container)
				}
			}
		}
	},
})

// lacksKey reports whether a mapping certainly has no such key, not even through an expression.
func (p *Pass) lacksKey(mapping *syntax.Node, key string) bool {
	return mapping.IsMap() && mapping.Find(key) == nil && !slices.ContainsFunc(mapping.Items, func(n *syntax.Node) bool { return p.Site(n.Key).Template != nil })
}

func checkContainer(p *Pass, container *syntax.Node) {
	image := container
	if container.IsMap() {
		image = container.Get("image")
	}
	switch text, literal := p.Literal(image); {
	case p.lacksKey(container, "image"):
		p.Report(container.Key.Span, "this container has no `image`")
	case !literal || p.Site(image).Template != nil:
	case text == "" && container.Parent.Name() == "services":
		p.Report(image.Head(), "a service's image cannot be empty").As(Error)
	case text != "" && imageFault(strings.TrimPrefix(text, "docker://")) != "":
		p.Report(image.Head(), "%s", imageFault(strings.TrimPrefix(text, "docker://")))
	}
	for _, port := range container.Get("ports").List() {
		if text, _ := p.Literal(port); text != "" && !isPortMapping(strings.TrimSpace(text)) {
			p.Report(port.Head(), "%q is no port; write CONTAINER or HOST:CONTAINER, with numbers up to 65535", clip(text))
		}
	}
	for _, key := range []string{"username", "password"} {
		if credentials := container.Get("credentials"); p.lacksKey(credentials, key) {
			p.Report(credentials.Key.Span, "these credentials have no `%s`, so the runner does not sign in", key)
		}
	}
}

// imageFault says why Docker refuses the name of an image, or is empty.
func imageFault(image string) string {
	image = strings.TrimSpace(image)
	name, _, _ := strings.Cut(image, "@")
	if host, rest, ok := strings.Cut(name, "/"); ok && (strings.ContainsAny(host, ".:") || host != strings.ToLower(host)) {
		name = rest
	}
	switch name, _, _ = strings.Cut(name, ":"); {
	case strings.Contains(image, "://"):
		return "an image's name is not a URL; leave out the scheme"
	case strings.ContainsAny(image, " \t\n"):
		return "an image's name cannot hold a space"
	case name == "":
		return "the image's name is missing"
	case strings.HasSuffix(image, ":"), strings.HasSuffix(image, "@"):
		return "the image's tag or digest is missing at the end"
	case strings.Contains(image, "@") && !strings.Contains(image, "@sha"):
		return "`@` starts an image's digest; write a tag after `:`"
	case name != strings.ToLower(name):
		return "Docker takes an image's name only in lower case"
	}
	return ""
}

// isPortMapping follows `docker create --publish`: [[ADDRESS:]HOST:]CONTAINER[/PROTOCOL], where ports may be ranges.
func isPortMapping(text string) bool {
	text, protocol, _ := strings.Cut(text, "/")
	parts := strings.Split(text, ":")
	for i, part := range parts[max(0, len(parts)-2):] {
		for port := range strings.SplitSeq(part, "-") {
			if _, err := strconv.ParseUint(port, 10, 16); err != nil && (part != "" || i > 0 || len(parts) == 1) {
				return false
			}
		}
	}
	return slices.Contains([]string{"", "tcp", "udp", "sctp"}, strings.ToLower(protocol))
}
