package workflow

// Siblings returns the names that are defined beside one of the file's own symbols, and so must differ from it.
func (f *File) Siblings(s *Symbol) Namespace { return namespace(&nowhere, s.Kind, f.tableOf(s)) }

func (f *File) tableOf(s *Symbol) *Table {
	switch s.Kind {
	case JobID:
		return &f.JobIDs
	case Input:
		return &f.Inputs
	case Secret:
		return &f.Secrets
	case Output:
		return &f.Outputs
	case StepID:
		return &s.Job.StepIDs
	case JobOutput:
		return &s.Job.Outputs
	case Service:
		return &s.Job.Services
	case StepOutput:
		return &s.Step.Outputs
	case MatrixKey:
		return s.Job.MatrixKeys.holding(s)
	}
	switch {
	case s.IsExported():
		return &s.Job.Exported
	case s.Step != nil:
		return &s.Step.Env
	case s.Job != nil:
		return &s.Job.Env
	}
	return &f.Env
}

// IsExported reports whether the symbol is a variable that only scripts define, through GITHUB_ENV.
func (s *Symbol) IsExported() bool { return s.Kind == EnvVariable && s.Defs[0].Writer != nil }

// holding returns the table, this one or one nested in it, that has the symbol.
func (t *Table) holding(s *Symbol) *Table {
	if t.Find(s.Name) == s {
		return t
	}
	for _, outer := range t.All {
		if found := outer.members.holding(s); found != nil {
			return found
		}
	}
	return nil
}
