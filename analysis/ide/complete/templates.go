package complete

import (
	"strings"

	"workflowls/schema"
)

// template is a whole part of a file. In its body, a tab is one level of indentation, and `@NEWEST` ends actions/checkout.
type template struct{ label, doc, body string }

const (
	checkoutStep = "- uses: actions/checkout@NEWEST"
	permissions  = "permissions:\n\tcontents: read\n\n"
	firstJob     = "jobs:\n\t${3:build}:\n\t\truns-on: ${4:ubuntu-latest}\n\t\tsteps:\n\t\t\t" + checkoutStep + "\n\t\t\t- run: ${5:make}"
)

var (
	workflowTemplates = []template{
		{"workflow", "A workflow for pushes and pull requests.",
			"name: ${1:CI}\n\non:\n\tpush:\n\t\tbranches: [${2:main}]\n\tpull_request:\n\n" + permissions + firstJob},
		{"reusable workflow", "A workflow that others can call.",
			"name: ${1:Build}\n\non:\n\tworkflow_call:\n\t\tinputs:\n\t\t\t${2:target}:\n\t\t\t\ttype: string\n\t\t\t\trequired: true\n\n" + permissions +
				firstJob + " \"\\$TARGET\"\n\t\t\t  env:\n\t\t\t  \tTARGET: \\${{ inputs.${2:target} \\}\\}"},
	}
	actionTemplates = []template{
		{"composite action", "An action made of steps.", actionHead + "composite\n\tsteps:\n\t\t- run: ${3:make}\n\t\t  shell: bash"},
		{"JavaScript action", "An action that Node runs.", actionHead + "node24\n\tmain: ${3:dist/index.js}"},
		{"Docker action", "An action that runs in a container.", actionHead + "docker\n\timage: ${3:Dockerfile}"},
	}
	jobTemplates = []template{
		{"job", "A job that checks the repository out and runs a script.",
			"${1:test}:\n\truns-on: ${2:ubuntu-latest}\n\tsteps:\n\t\t" + checkoutStep + "\n\t\t- run: ${3:make}"},
		{"matrix job", "A job that runs on several systems.",
			"${1:test}:\n\tstrategy:\n\t\tmatrix:\n\t\t\tos: [${2:ubuntu-latest, windows-latest, macos-latest}]\n\truns-on: \\${{ matrix.os \\}\\}\n\tsteps:\n\t\t" +
				checkoutStep + "\n\t\t- run: ${3:make}"},
	}
	runStep       = template{"run step", "A named step that runs a script.", "name: ${1:Build}\nrun: ${2:make}"}
	stepTemplates = []template{
		{"uses step", "A named step that runs an action.", "name: ${1:Set up}\nuses: $2"},
		{"checkout step", "A step that checks the repository out.", strings.TrimPrefix(checkoutStep, "- ")},
	}
)

const actionHead = "name: ${1:Name}\ndescription: ${2:What it does}\n\nruns:\n\tusing: "

// templates offers the parts that can start at a key's place. Most need a mapping that is still empty.
func (r *request) templates(p *place, empty bool) {
	var all []template
	switch {
	case p.Shape.Rest != nil && p.Shape.Rest.Shape.Role == schema.JobRole:
		all = jobTemplates
	case !empty:
	case p.Shape == schema.Workflow:
		all = workflowTemplates
	case p.Shape == schema.Action:
		all = actionTemplates
	case p.Role() == schema.StepRole:
		if all = append([]template{runStep}, stepTemplates...); r.IsAction {
			all[0].body += "\nshell: bash"
		}
	}
	for _, t := range all {
		if !r.wants(t.label) {
			continue
		}
		newLine := string(r.below(p, 0))
		body := strings.NewReplacer(
			"\n\n", "\n"+newLine, "\n", newLine, "\t", string(r.below(p, 1))[len(newLine):],
			"NEWEST", r.Snapshot.Actions.Listed("actions/checkout")[0].Ref,
		).Replace(t.body)
		r.add(Item{Label: t.label, Kind: Template, Insert: Snippet(p.lead + body), Doc: prose(t.doc)})
	}
}
