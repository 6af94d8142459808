package hover

import (
	"net/url"
	"strings"

	"workflowls/analysis/ide/describe"
	"workflowls/analysis/ide/rich"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
)

func uses(view *workspace.View, site *workflow.Site) rich.Text {
	call := callOf(site)
	docs := describe.Docs(describe.URL(view.File, describe.FieldsTo(view.File, site)))
	var kind string
	switch {
	case call.Uses.Form == workflow.Malformed:
		return nil
	case call.Uses.Form == workflow.Docker:
		kind = "container image, run as an action"
	case call.Target.Interface != nil:
		kind = describe.Runtime(call.Target.Interface)
	case call.Target.Missing:
		kind = "not found"
	default:
		kind = "its definition has not been read"
	}
	text := rich.Text{}.Say(rich.Code(site.Text), rich.Plain(": "+kind))
	if call.Uses.Form != workflow.Remote {
		return text.Then(describe.Callee(call.Target.Interface)).Then(docs)
	}
	u := call.Uses
	source := url.URL{Scheme: "https", Host: view.Snapshot.Actions.Host(), Path: strings.TrimSuffix("/"+u.Repository()+"/tree/"+u.Ref+"/"+u.Path, "/")}
	return text.Say(versions(view, u)...).Then(describe.Callee(call.Target.Interface)).Say(rich.Link("Source", source.String())).Then(docs)
}

// versions says how the ref in use relates to the repository's others.
func versions(view *workspace.View, u workflow.Uses) (line rich.Line) {
	store := view.Snapshot.Actions
	say := func(before, name, after string) {
		line = append(line, rich.Plain(before), rich.Code(name), rich.Plain(after))
	}
	state, refs := store.State(u), store.Refs(u)
	if state.Archived {
		line = append(line, rich.Bold("Archived."), rich.Plain(" "))
	}
	if state.RenamedTo != "" {
		say("Renamed to ", state.RenamedTo, ". ")
	}
	if tags := refs.VersionsOf(u.Ref); u.IsPinned() && len(tags) > 0 {
		say("This commit is ", tags[0], ". ")
	}
	if found := store.Lookup(u); found.Nearest {
		say("Described as of ", found.Version, ", the nearest known version. ")
	}
	if newest, ok := refs.Newest(); ok && refs.Current {
		say("Newest version: ", newest.Name, "")
	} else if ok {
		say("Newest known version: ", newest.Name, "")
	}
	return line
}
