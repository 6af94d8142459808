package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// Config is a repository's `.github/workflowls.yml`, plus the runner labels of its actionlint configuration.
type Config struct {
	Rules    map[string]*syntax.Node // a severity or `off`, by rule; the rules package judges both
	Ignore   []string                // patterns of paths from the root
	Labels   []string                // patterns of the repository's own runner labels
	Audit    bool
	Problems []string // each starts with the file and line

	name string
	doc  *syntax.Document
}

// Config returns the repository's configuration. Without a file, it is empty.
func (r *Repository) Config() *Config { return r.config() }

// Problem words a mistake at a node of the configuration file.
func (c *Config) Problem(at syntax.Span, format string, args ...any) string {
	return fmt.Sprintf("%s:%d: %s", c.name, c.doc.Lines.Line(at.Start)+1, fmt.Sprintf(format, args...))
}

// Ignores reports whether a path, from the root, is not to be checked.
func (c *Config) Ignores(rel string) bool {
	return slices.ContainsFunc(c.Ignore, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, rel) || doublestar.MatchUnvalidated(strings.TrimSuffix(pattern, "/")+"/**", rel)
	})
}

// OwnsLabel reports whether the repository has declared a runner label as its own.
func (c *Config) OwnsLabel(label string) bool {
	return slices.ContainsFunc(c.Labels, func(pattern string) bool {
		return doublestar.MatchUnvalidated(strings.ToLower(pattern), strings.ToLower(label))
	})
}

// dotFile returns `.github/NAME.yml` or `.yaml`; nil if there is neither.
func (r *Repository) dotFile(name string) (*source, string) {
	for _, extension := range []string{".yml", ".yaml"} {
		if rel := ".github/" + name + extension; r.Exists(rel) {
			return r.load(r.Abs(rel)), rel
		}
	}
	return nil, ""
}

func (r *Repository) readConfig() *Config {
	c := &Config{}
	if src, _ := r.dotFile("actionlint"); src != nil {
		for _, label := range src.document().Root.Get("self-hosted-runner").Get("labels").List() {
			c.Labels = append(c.Labels, label.Text)
		}
	}
	src, name := r.dotFile("workflowls")
	if src == nil || errors.Is(src.err, fs.ErrNotExist) {
		return c
	}
	if c.name, c.doc = name, src.document(); src.err != nil {
		c.fail(syntax.Span{}, "%v", src.err)
	}
	for _, e := range c.doc.Errors {
		c.fail(e.Span, "%s", e.Message)
	}
	if root := c.doc.Root; root != nil && !root.IsMap() {
		c.fail(root.Span, "the configuration must be a mapping")
	}
	for _, value := range c.doc.Root.Entries() {
		c.readSetting(value)
	}
	return c
}

func (c *Config) fail(at syntax.Span, format string, args ...any) {
	c.Problems = append(c.Problems, c.Problem(at, format, args...))
}

func (c *Config) readSetting(value *syntax.Node) {
	has := func(kind schema.Kinds) bool {
		if !value.Kind.Has(kind | schema.Null) {
			c.fail(value.Key.Span, "`%s` must be %s", value.Name(), kind.Phrase())
		}
		return value.Kind.Has(kind)
	}
	switch value.Name() {
	case "audit":
		c.Audit = has(schema.Bool) && value.IsTrue()
	case "ignore":
		if has(schema.Array) {
			c.Ignore = c.patterns(value)
		}
	case "runner-labels":
		if has(schema.Array) {
			c.Labels = append(c.Labels, c.patterns(value)...)
		}
	case "rules":
		if has(schema.Object) {
			c.Rules = map[string]*syntax.Node{}
			for _, level := range value.Items {
				c.Rules[level.Name()] = level
			}
		}
	default:
		c.fail(value.Key.Span, "unknown setting %q; the settings are rules, ignore, runner-labels and audit", value.Name())
	}
}

func (c *Config) patterns(list *syntax.Node) (patterns []string) {
	for _, item := range list.Items {
		if item.String() == "" || !doublestar.ValidatePattern(item.Text) {
			c.fail(item.Span, "each entry of `%s` must be a valid pattern", list.Name())
		} else {
			patterns = append(patterns, strings.TrimPrefix(item.Text, "./"))
		}
	}
	return patterns
}
