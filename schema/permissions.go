package schema

// Permissions is the shape of a `permissions` value, with a field for each scope.
var Permissions = permissions

var (
	levelRead  = Value{"read", "Read access."}
	levelWrite = Value{"write", "Write access, which includes reading."}
	levelNone  = Value{"none", "No access."}
	anyLevel   = oneOf(levelRead, levelWrite, levelNone)
)

var permissions = &Shape{Kinds: Object | String, Noun: "`permissions`",
	Values: []Value{{"read-all", "Read access to every scope."}, {"write-all", "Write access to every scope."}},
	Fields: keys(
		scope("contents", anyLevel, "The repository's files, commits, tags and releases. A checkout of a private repository needs `read`."),
		scope("pull-requests", anyLevel, "Pull requests, with their labels, reviews and comments."),
		scope("id-token", oneOf(levelWrite, levelNone), "With `write`, the job may ask for an OpenID Connect token, to sign in to a cloud or a package registry."),
		scope("issues", anyLevel, "Issues, with their labels and comments."),
		scope("packages", anyLevel, "GitHub Packages and the container registry."),
		scope("actions", anyLevel, "Workflow runs, with their artifacts and caches."),
		scope("security-events", anyLevel, "Code scanning alerts. Uploading SARIF needs `write`."),
		scope("checks", anyLevel, "Check runs and check suites."),
		scope("statuses", anyLevel, "Commit statuses."),
		scope("pages", anyLevel, "GitHub Pages. Deploying a site needs `write`."),
		scope("attestations", anyLevel, "Signed statements of how an artifact was built."),
		scope("deployments", anyLevel, "Deployments and their statuses."),
		scope("discussions", anyLevel, "Discussions and their comments."),
		scope("artifact-metadata", anyLevel, "Records of where built artifacts are stored and deployed."),
		scope("code-quality", anyLevel, "Code quality results, such as coverage."),
		scope("vulnerability-alerts", oneOf(levelRead, levelNone), "Dependabot alerts."),
		scope("copilot-requests", oneOf(levelWrite, levelNone), "With `write`, the token may make Copilot requests."),
		scope("models", oneOf(levelRead, levelNone), "GitHub Models, which closed on 2026-07-30.").hidden(),
		scope("repository-projects", anyLevel, "Classic projects, which GitHub has closed down.").hidden(),
		scope("drives", anyLevel, "Drives, a feature that GitHub has not yet announced.").hidden(),
	)}

func scope(name string, levels *Shape, doc string) *Field {
	return &Field{Name: name, Shape: levels, Doc: doc, URL: SyntaxURL + "permissions"}
}
