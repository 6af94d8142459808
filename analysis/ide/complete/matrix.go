package complete

import (
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/ide/describe"
	"workflowls/analysis/matrix"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// inMatrix returns `include` or `exclude` if the place lies in one, and the keys that lead to it as `matrix.` reads them.
func (p *place) inMatrix() (section string, keys []string) {
	for _, s := range p.path {
		if !s.isItem {
			keys = append(keys, s.key)
		}
	}
	keys = keys[slices.IndexFunc(p.fields, func(f *schema.Field) bool { return f.Shape.Role == schema.MatrixRole })+1:]
	if len(keys) > 0 && (keys[0] == "include" || keys[0] == "exclude") {
		return keys[0], keys[1:]
	}
	return "", keys
}

// matrixSymbol follows keys from the top of the matrix. It returns the last one's symbol, and the keys below that.
func (r *request) matrixSymbol(p *place, keys []string) (s *workflow.Symbol, members []*workflow.Symbol) {
	members = p.Job.MatrixKeys.All
	for _, key := range keys {
		i := slices.IndexFunc(members, func(s *workflow.Symbol) bool { return strings.EqualFold(s.Name, key) })
		if i < 0 {
			return nil, nil
		}
		s = members[i]
		names := r.Members(&workflow.Ref{Symbol: s, Site: &p.Site})
		members = names.All()
	}
	return s, members
}

func (r *request) matrixKeys(p *place) {
	section, keys := p.inMatrix()
	_, members := r.matrixSymbol(p, keys)
	for _, s := range members {
		if !r.wants(s.Name) || r.onlyTyped(s) {
			continue
		}
		// `exclude` is applied before `include`, so it sees only the axes.
		if section == "include" || len(keys) > 0 || p.Job.Matrix != nil && p.Job.Matrix.Axis(s.Name) >= 0 {
			r.addKey(p, Item{Label: s.Name, Detail: describe.Summary(s)})
		}
	}
	if section == "exclude" {
		return
	}
	path := strings.Join(slices.Concat([]string{"matrix"}, keys, []string{"*"}), ".")
	for _, ref := range r.Refs {
		if ref.Site.Job == p.Job && r.isUndefined(ref) && ref.Is(path) {
			r.addKey(p, Item{Label: ref.Name, Detail: notDefined})
		}
	}
}

func (r *request) matrixValues(p *place) {
	section, keys := p.inMatrix()
	s, _ := r.matrixSymbol(p, keys)
	var cells []*matrix.Cell
	if s != nil {
		cells = s.Cells
	}
	if section == "exclude" && len(keys) == 1 && p.Job.Matrix != nil {
		if cells = nil; p.Job.Matrix.Axis(keys[0]) >= 0 {
			cells = p.Job.Matrix.Axes[p.Job.Matrix.Axis(keys[0])].Cells
		}
	}
	for _, cell := range cells {
		switch n := cell.Node; {
		case r.isTyped(n.Span) && n.IsScalar() || !cell.Value.Is(schema.Scalar&^schema.Null):
		case r.Site(n).Template == nil:
			r.addWritten(p, n, "")
		case cell.Value.Is(schema.String):
			r.addString(p, Item{Label: cell.Value.Text()})
		default:
			r.addRaw(p, Item{Label: cell.Value.Text()})
		}
	}
	if section == "exclude" {
		return
	}
	switch r.roleFedBy(p.Job, "matrix."+strings.Join(keys, ".")) {
	case schema.LabelRole:
		r.labels(p)
	case schema.ShellRole:
		for _, shell := range schema.Shells.Values {
			r.addString(p, Item{Label: shell.Name, Doc: prose(shell.Doc)})
		}
	case schema.EnvironmentRole:
		r.environments(p)
	}
}

// roleFedBy returns the role of the place whose whole value a matrix key is, if that has values to offer.
func (r *request) roleFedBy(job *workflow.Job, path string) schema.Role {
	for _, ref := range r.Refs {
		if ref.Site.Job != job || ref.Expr == nil || !ref.Is(path) || !ref.Site.Template.Whole {
			continue
		}
		role, parent := ref.Site.Role(), ref.Expr.Parent
		if (parent == nil || parent.Op == expr.Or) && (role == schema.LabelRole || role == schema.ShellRole || role == schema.EnvironmentRole) {
			return role
		}
	}
	// People write the matrix first, and `runs-on` after it.
	if job.Node.Get("runs-on").String() == "" && (path == "matrix.os" || path == "matrix.runner") {
		return schema.LabelRole
	}
	return schema.NoRole
}

// matrixReads offers `${{ matrix.KEY }}` for the keys of the job's matrix that fit.
func (r *request) matrixReads(p *place, fits func(*workflow.Symbol) bool) {
	if p.Job == nil || !p.Contexts.Has(schema.Matrix) || p.Role() == schema.MatrixRole {
		return
	}
	for _, s := range p.Job.MatrixKeys.All {
		if expr.IsName(s.Name) && fits(s) {
			r.addString(p, Item{Label: "${{ matrix." + s.Name + " }}", Detail: describe.Summary(s)})
		}
	}
}
