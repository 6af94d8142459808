package catalog

import "strings"

// Choices lists the usual values of an input of the action owner/name/path, which action.yml has no way to declare.
func Choices(action, input string) []string {
	key := strings.ToLower(action + ":" + input)
	for line := range strings.Lines(choices) {
		if values, ok := strings.CutPrefix(line, key+" "); ok {
			return strings.Fields(values)
		}
	}
	return nil
}

// Source: each action's README.
const choices = `
actions/checkout:fetch-depth 0 1
actions/checkout:submodules true recursive false
actions/github-script:result-encoding json string
actions/setup-go:go-version stable oldstable
actions/setup-go:go-version-file go.mod go.work
actions/setup-java:cache maven gradle sbt
actions/setup-java:distribution temurin zulu corretto microsoft liberica oracle semeru graalvm sapmachine dragonwell jetbrains
actions/setup-java:java-package jdk jre jdk+fx jre+fx
actions/setup-node:cache npm yarn pnpm
actions/setup-node:node-version lts/* latest
actions/setup-node:node-version-file .nvmrc .node-version .tool-versions package.json
actions/setup-python:cache pip pipenv poetry
actions/setup-python:python-version-file .python-version pyproject.toml .tool-versions
actions/upload-artifact:if-no-files-found warn error ignore
docker/build-push-action:platforms linux/amd64 linux/arm64 linux/amd64,linux/arm64
docker/login-action:registry ghcr.io docker.io quay.io
dtolnay/rust-toolchain:toolchain stable beta nightly
github/codeql-action/init:build-mode none autobuild manual
msys2/setup-msys2:msystem UCRT64 MINGW64 CLANG64 CLANGARM64 MINGW32 MSYS
`
