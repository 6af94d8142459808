package schema

// ActionInputs names some inputs of an action.
type ActionInputs struct {
	Action string
	Inputs []string
}

// CodeInputs are the inputs whose text an action runs.
var CodeInputs = []ActionInputs{
	{"actions/github-script", []string{"script"}},
	{"addnab/docker-run-action", []string{"run"}},
	{"amadevus/pwsh-script", []string{"script"}},
	{"appleboy/ssh-action", []string{"script"}},
	{"azure/cli", []string{"inlineScript"}},
	{"azure/powershell", []string{"inlineScript"}},
	{"cardinalby/js-eval-action", []string{"expression"}},
	{"cloudflare/wrangler-action", []string{"preCommands", "postCommands"}},
	{"codspeedhq/action", []string{"run"}},
	{"cross-platform-actions/action", []string{"run"}},
	{"devcontainers/ci", []string{"runCmd"}},
	{"jannekem/run-python-script-action", []string{"script"}},
	{"mikefarah/yq", []string{"cmd"}},
	{"nick-fields/retry", []string{"command", "on_retry_command", "new_command_on_retry"}},
	{"nick-invision/retry", []string{"command", "on_retry_command", "new_command_on_retry"}},
	{"pyo3/maturin-action", []string{"before-script-linux"}},
	{"reactivecircus/android-emulator-runner", []string{"script", "pre-emulator-launch-script"}},
	{"uraimo/run-on-arch-action", []string{"run", "install", "setup"}},
	{"vmactions/freebsd-vm", []string{"run", "prepare"}},
	{"vmactions/netbsd-vm", []string{"run", "prepare"}},
	{"vmactions/openbsd-vm", []string{"run", "prepare"}},
	{"vmactions/solaris-vm", []string{"run", "prepare"}},
	{"wandalen/wretry.action", []string{"command"}},
}

// PasswordInputs are the inputs that take a credential.
var PasswordInputs = []ActionInputs{
	{"aws-actions/configure-aws-credentials", []string{"aws-secret-access-key"}},
	{"azure/docker-login", []string{"password"}},
	{"docker/login-action", []string{"password"}},
	{"pypa/gh-action-pypi-publish", []string{"password"}},
	{"redhat-actions/podman-login", []string{"password"}},
}

// TokenPrefixes are the marks by which issuers make their credentials recognizable.
var TokenPrefixes = []struct{ Prefix, What string }{
	{"ghp_", "a GitHub token"}, {"gho_", "a GitHub token"}, {"ghu_", "a GitHub token"}, {"ghs_", "a GitHub token"},
	{"ghr_", "a GitHub token"}, {"github_pat_", "a GitHub token"}, {"npm_", "an npm token"}, {"pypi-AgE", "a PyPI token"},
	{"dckr_pat_", "a Docker Hub token"}, {"xoxb-", "a Slack token"}, {"xoxp-", "a Slack token"}, {"sk_live_", "a Stripe key"},
	{"hf_", "a Hugging Face token"},
}

// BuildTools are the programs that run code or configuration from the working directory.
var BuildTools = []string{
	"make", "cmake", "ninja", "meson", "bazel", "bazelisk", "just", "task", "rake", "nix", "nix-build", "nix-shell",
	"npm", "npx", "yarn", "pnpm", "bun", "bunx", "deno", "eslint", "prettier",
	"pip", "pip3", "uv", "poetry", "pdm", "hatch", "tox", "nox", "pytest", "pre-commit", "mkdocs", "sphinx-build",
	"cargo", "go", "mvn", "gradle", "ant", "sbt", "dotnet", "msbuild", "bundle", "composer", "mix", "swift", "xcodebuild",
	"flutter", "dart", "cabal", "stack", "terraform", "tofu", "docker-compose",
}

// Interpreters run the file that they are given.
var Interpreters = []string{"bash", "sh", "zsh", "source", ".", "pwsh", "python", "python3", "node", "ruby", "perl", "php", "Rscript", "julia"}

// BuildActions are the actions that run code or configuration from the workspace.
var BuildActions = []string{
	"docker/build-push-action", "docker/bake-action", "pre-commit/action", "github/codeql-action/autobuild", "goreleaser/goreleaser-action",
	"pypa/cibuildwheel", "pyo3/maturin-action", "actions-rs/cargo", "cypress-io/github-action", "bahmutov/npm-install", "ramsey/composer-install",
	"julia-actions/julia-buildpkg", "julia-actions/julia-runtest", "super-linter/super-linter", "oxsecurity/megalinter",
	"andresz1/size-limit-action", "preactjs/compressed-size-action", "actions/jekyll-build-pages", "changesets/action",
}

// LoaderVariables make a later program load code from, or run, their value.
var LoaderVariables = []string{"BASH_ENV", "ENV", "LD_PRELOAD", "LD_LIBRARY_PATH", "PATH", "PYTHONPATH", "PERL5OPT", "RUBYOPT", "JAVA_TOOL_OPTIONS", "GIT_SSH_COMMAND"}

// CacheAction is an action that restores from the Actions cache.
type CacheAction struct {
	Action  string
	Switch  string // the input that decides; empty if it always does
	Default bool   // whether it does without that input
	Off     string // the value that turns it off; empty if any value turns it on
}

// CacheActions lists the popular ones.
var CacheActions = []CacheAction{
	{"actions/cache", "lookup-only", true, "true"},
	{"actions/cache/restore", "lookup-only", true, "true"},
	{"actions/setup-go", "cache", true, "false"},
	{"actions/setup-node", "cache", false, ""},
	{"actions/setup-python", "cache", false, ""},
	{"actions/setup-java", "cache", false, ""},
	{"actions/setup-dotnet", "cache", false, "false"},
	{"astral-sh/setup-uv", "enable-cache", true, "false"},
	{"gradle/actions/setup-gradle", "cache-disabled", true, "true"},
	{"ruby/setup-ruby", "bundler-cache", false, "false"},
	{"swatinem/rust-cache", "lookup-only", true, "true"},
	{"actions-rust-lang/setup-rust-toolchain", "cache", true, "false"},
	{"pyo3/maturin-action", "sccache", false, "false"},
	{"mlugg/setup-zig", "use-cache", true, "false"},
	{"oven-sh/setup-bun", "no-cache", true, "true"},
	{"mozilla-actions/sccache-action", "", true, ""},
	{"hendrikmuhs/ccache-action", "restore", true, "false"},
	{"julia-actions/cache", "", true, ""},
	{"nix-community/cache-nix-action", "", true, ""},
}

// PublishActions publish a release or a package.
var PublishActions = []string{
	"pypa/gh-action-pypi-publish", "softprops/action-gh-release", "ncipollo/release-action", "goreleaser/goreleaser-action",
	"rubygems/release-gem", "js-devtools/npm-publish", "svenstaro/upload-release-action", "actions/upload-release-asset", "changesets/action",
}
