package complete

import (
	"slices"
	"strings"

	"workflowls/analysis/actions/github"
	"workflowls/analysis/ide/describe"
	"workflowls/analysis/ide/rich"
	"workflowls/analysis/matrix"
	"workflowls/analysis/plan/cron"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

func (r *request) values(p *place) {
	for _, sibling := range p.siblings {
		if !r.isTyped(sibling.Span) {
			r.skip(sibling.String())
		}
	}
	switch role := p.Role(); {
	case role == schema.ConditionRole && r.typed() == "":
		r.operands(&p.Site, p.lead)
	case role == schema.UsesRole:
		r.uses(p)
	case role == schema.LabelRole:
		r.labels(p)
	case role == schema.EnvironmentRole:
		r.environments(p)
	case role == schema.CronRole:
		r.schedules(p)
	case role == schema.ZoneRole:
		for _, zone := range slices.Concat([]string{"UTC"}, cron.Zones()) {
			r.addString(p, Item{Label: zone})
		}
	case role == schema.WorkflowNameRole:
		r.workflowNames(p)
	case role == schema.RefFilterRole:
		r.refFilters(p)
	case p.Job == nil:
		r.defaults(p)
	case role == schema.NeedRole:
		r.needs(p)
	case role == schema.BackgroundRole && p.Step != nil:
		names := r.Named(&p.Site)
		for _, s := range names.All() {
			r.addSymbol(p, s)
		}
	case role == schema.MatrixRole:
		r.matrixValues(p)
	case p.under() == schema.WithRole, p.under() == schema.SecretsRole:
		r.arguments(p)
	case p.under() == schema.EnvRole:
		r.namesakes(p)
	case r.IsAction:
		r.defaults(p)
	}
	r.fixedValues(p)
}

// addString offers a value that must be read as a string.
func (r *request) addString(p *place, item Item) {
	if r.wants(item.Label) {
		item.Kind, item.Insert = max(item.Kind, Value), p.spell(item.Label)
		r.add(item)
	}
}

// addRaw offers a number or a boolean.
func (r *request) addRaw(p *place, item Item) {
	if p.quote != 0 {
		r.addString(p, item)
		return
	}
	item.Kind, item.Insert = Value, literal(p.lead+item.Label)
	r.add(item)
}

// addWritten offers a scalar that is written elsewhere, keeping its type: `'3.10'` is not `3.10`.
func (r *request) addWritten(p *place, n *syntax.Node, detail string) {
	switch item := (Item{Label: n.String(), Detail: detail}); {
	case !n.IsScalar() || r.isTyped(n.Span):
	case n.Kind == schema.String:
		r.addString(p, item)
	default:
		r.addRaw(p, item)
	}
}

func (r *request) addSymbol(p *place, s *workflow.Symbol) {
	r.addString(p, Item{Label: s.Name, Kind: Name, Detail: describe.Summary(s), Doc: func() rich.Text { return describe.Symbol(r.File, s) }})
}

func (r *request) addBooleans(p *place) {
	r.addRaw(p, Item{Label: "true"})
	r.addRaw(p, Item{Label: "false"})
}

func (r *request) fixedValues(p *place) {
	for i := range p.Shape.Values {
		value := &p.Shape.Values[i]
		item := Item{Label: value.Name, Deprecated: strings.HasPrefix(value.Doc, "Outdated"), Doc: func() rich.Text {
			return describe.Value(r.File, p.fields, value)[1:]
		}}
		if p.Role() == schema.EventRole {
			if item.Kind = Event; schema.Events.Field(value.Name).Hidden {
				continue
			}
		}
		r.addString(p, item)
	}
	if p.Shape.Kinds.Only(schema.Bool | schema.Null) {
		r.addBooleans(p)
	}
}

// needs offers the jobs that do not wait for this one, the nearest above it first.
func (r *request) needs(p *place) {
	followers := map[*workflow.Job][]*workflow.Job{}
	for _, job := range r.Jobs {
		for _, need := range job.Needs {
			followers[need] = append(followers[need], job)
		}
	}
	waits := map[*workflow.Job]bool{p.Job: true}
	for queue := []*workflow.Job{p.Job}; len(queue) > 0; queue = queue[1:] {
		for _, job := range followers[queue[0]] {
			if !waits[job] {
				waits[job], queue = true, append(queue, job)
			}
		}
	}
	ids := slices.Clone(r.JobIDs.All)
	slices.Reverse(ids[:max(0, slices.Index(ids, r.JobIDs.Find(p.Job.ID)))])
	for _, s := range ids {
		if !waits[s.Job] {
			r.addSymbol(p, s)
		}
	}
}

func (r *request) labels(p *place) {
	r.matrixReads(p, func(s *workflow.Symbol) bool {
		return slices.ContainsFunc(s.Cells, func(c *matrix.Cell) bool { return schema.FindLabel(c.Node.Text).IsHosted() })
	})
	for _, own := range r.Config().Labels {
		if !strings.ContainsAny(own, "*?[") {
			r.addString(p, Item{Label: own, Detail: "this repository's runner"})
		}
	}
	for _, job := range r.Jobs {
		runsOn := job.Node.Get("runs-on")
		for _, n := range slices.Concat(runsOn.List(), runsOn.Get("labels").List()) {
			if r.Site(n).Template == nil && schema.FindLabel(n.Text) == nil {
				r.addWritten(p, n, usedElsewhere)
			}
		}
	}
	today := r.Snapshot.Today()
	for i := range schema.Labels {
		if label := &schema.Labels[i]; !label.IsRetired(today) {
			r.addString(p, Item{Label: label.Name, Detail: describe.Machine(label), Deprecated: label.Retired != "",
				Doc: func() rich.Text { return describe.Label(label, today)[1:] }})
		}
	}
}

func (r *request) environments(p *place) {
	for _, name := range r.settings(github.Environments, nil) {
		r.addString(p, Item{Label: name, Detail: "environment"})
	}
	for _, job := range r.Jobs {
		if n := job.Environment(); r.Site(n).Template == nil {
			r.addWritten(p, n, usedElsewhere)
		}
	}
}

// settings lists names from the repository's settings on GitHub, which takes a token and arrives in the background.
func (r *request) settings(kind github.Setting, job *workflow.Job) []string {
	names, complete := r.SettingNames(kind, job)
	r.Incomplete = r.Incomplete || !complete && r.Snapshot.Actions.Online()
	return names
}

func (r *request) schedules(p *place) {
	// GitHub is busiest, and so latest, at the start of each hour.
	for _, text := range []string{"17 4 * * *", "17 4 * * 1", "17 4 * * 1-5", "17 4 1 * *", "17 * * * *", "*/15 * * * *"} {
		times, _ := cron.Parse(text)
		r.addString(p, Item{Label: text, Detail: times.English()})
	}
}

func (r *request) workflowNames(p *place) {
	for _, path := range r.Workflows() {
		if other := r.Interface(path); other != nil && path != r.Path {
			r.addString(p, Item{Label: other.Name, Detail: r.Rel(path)})
		}
	}
}

// refFilters offers the patterns that the file's other events have, then the usual one.
func (r *request) refFilters(p *place) {
	key := strings.TrimSuffix(p.key(), "-ignore")
	for _, trigger := range r.Triggers {
		for _, n := range trigger.Config.Get(key).List() {
			r.addWritten(p, n, usedElsewhere)
		}
	}
	usual := "main"
	if key == "tags" {
		usual = "v*"
	}
	r.addString(p, Item{Label: usual})
}

// defaults offers what the `default` of an input may be.
func (r *request) defaults(p *place) {
	if p.key() != "default" || p.Node == nil {
		return
	}
	for _, option := range p.Parent.Get("options").List() {
		r.addWritten(p, option, "")
	}
	if p.Parent.Get("type").String() == "boolean" {
		r.addBooleans(p)
	}
}
