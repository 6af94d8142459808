// Package describe words what a key, a name or an action is. Hover and completion show the same words.
package describe

import (
	"slices"
	"strings"

	"workflowls/analysis/ide/rich"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// Docs is the link that ends a description.
func Docs(url string) rich.Text { return rich.Text{}.Say(rich.Link("GitHub's documentation", url)) }

// FieldsTo returns the keys that lead from the top of the file to a site.
func FieldsTo(f *workflow.File, site *workflow.Site) (path []*schema.Field) {
	for n := site.Node; n != nil; n = n.Parent {
		if field := f.Site(n).Field; field != nil {
			path = append(path, field)
		}
	}
	slices.Reverse(path)
	return path
}

// URL returns the part of GitHub's reference that covers the key at the end of a path.
func URL(f *workflow.File, path []*schema.Field) string {
	url := schema.SyntaxURL
	if f.IsAction {
		url = schema.MetadataURL
	}
	for i, field := range path {
		// The syntax reference, unlike the page on events, has sections on what an event declares.
		if field.URL != "" && (i+1 == len(path) || path[i+1].Shape.Rest == nil) {
			return field.URL
		}
		if url += field.Name; endsSections(field, f.IsAction) {
			break
		}
		if field.Name == "matrix" && i+1 < len(path) && path[i+1] == field.Shape.Rest {
			break
		}
	}
	return url
}

// endsSections reports whether the keys below a field have no sections of their own.
func endsSections(field *schema.Field, isAction bool) bool {
	switch field.Name {
	case "env", "with", "secrets", "include", "exclude", "runs-on", "concurrency", "environment", "snapshot", "credentials", "parallel":
		return true
	case "inputs", "outputs":
		return !isAction
	}
	return false
}

// Key describes the key at the end of a path, without a link. Contexts are those that its value may read.
func Key(name string, field *schema.Field, contexts schema.Contexts) rich.Text {
	kinds := (field.Shape.Kinds &^ schema.Null).Phrase()
	if field.Required {
		kinds += ", required"
	}
	text := rich.Text{}.Say(rich.Code(name), rich.Plain(": "+kinds)).Say(rich.Prose(field.Doc))
	if values := field.Shape.Values; values != nil && field.Shape.Role != schema.EventRole {
		names := make([]string, len(values))
		for i, value := range values {
			names[i] = value.Name
		}
		text = text.Say(labelled("Values", names)...)
	}
	if field.Contexts != 0 {
		text = text.Say(labelled("Expressions here may read", contexts.Names())...)
	}
	return text
}

// labelled is a sentence that lists names; empty without any.
func labelled(label string, names []string) rich.Line {
	if len(names) == 0 {
		return nil
	}
	const most = 30
	return slices.Concat(rich.Line{rich.Plain(label + ": ")}, rich.Codes(names, most))
}

// Value describes one of the fixed values of the key at the end of a path.
func Value(f *workflow.File, path []*schema.Field, value *schema.Value) rich.Text {
	key, text := path[len(path)-1], rich.Text{}
	switch {
	case key.Shape.Role == schema.EventRole:
		return text.Say(rich.Code(value.Name), rich.Plain(": event")).Say(rich.Prose(value.Doc)).Then(Docs(schema.EventsURL + value.Name))
	case key.Name == "types" && len(path) > 1:
		event := path[len(path)-2].Name
		text = text.Say(rich.Code(value.Name), rich.Plain(": activity type of "), rich.Code(event)).Say(rich.Plain(schema.Activity(event, value.Name)))
		if slices.Contains(schema.DefaultPullRequestTypes, value.Name) && strings.TrimSuffix(event, "_target") == "pull_request" {
			text = text.Say(rich.Prose("It is one of the three that apply without `types`."))
		}
	default:
		text = text.Say(rich.Code(key.Name + ": " + value.Name)).Say(rich.Prose(value.Doc))
		if value.Doc == "" || key.URL != "" {
			text = text.Say(rich.Prose(key.Doc))
		}
	}
	return text.Then(Docs(URL(f, path)))
}

// Function describes a function of the expression language, without a link.
func Function(function *schema.Function) rich.Text {
	return rich.Text{}.Say(rich.Code(function.Signature()), rich.Plain(": "+function.Returns.String())).Say(rich.Prose(function.Doc))
}

// FunctionURL returns the function's section in GitHub's reference.
func FunctionURL(function *schema.Function) string {
	return schema.FunctionsURL + strings.ToLower(function.Name)
}

// Machine names the image and the processor that a label selects, if it is one of GitHub's own runners.
func Machine(label *schema.Label) string {
	if !label.IsHosted() {
		return "self-hosted runner"
	}
	return label.Image + ", " + label.Arch
}

// Label describes a runner label as of today, a YYYY-MM-DD date.
func Label(label *schema.Label, today string) rich.Text {
	text := rich.Text{}.Say(rich.Code(label.Name), rich.Plain(": "+Machine(label)))
	if label.IsHosted() && !label.IsRetired(today) {
		text = text.Say(rich.Prose("A runner that GitHub hosts. `runner.os` is `" + label.OS + "`."))
	}
	switch text = text.Say(rich.Prose(label.Note)); {
	case label.IsRetired(today):
		text = text.Say(rich.Bold("Retired"), rich.Plain(" ("+label.Retired+"). Use "), rich.Code(label.Successor), rich.Plain("."))
	case label.Retired != "":
		text = text.Say(rich.Bold("Retires"), rich.Plain(" on "+label.Retired+". Move to "), rich.Code(label.Successor), rich.Plain("."))
	}
	return text.Then(Docs(schema.RunnersURL))
}
