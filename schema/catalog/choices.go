package catalog

import "strings"

// Choices lists the usual values of an input of the action owner/name/path, which action.yml has no way to declare.
func Choices(action, input string) []string { return wordsAfter(choices, action+":"+input) }

// Exports lists environment variables that the action owner/name/path sets for later steps. It may set others.
func Exports(action string) []string { return wordsAfter(exports, action) }

func wordsAfter(lines, key string) []string {
	_, rest, _ := strings.Cut(lines, "\n"+strings.ToLower(key)+" ")
	line, _, _ := strings.Cut(rest, "\n")
	if line == "" {
		return nil
	}
	return strings.Fields(line)
}

// Both lists are kept by hand. They only suggest, and no check relies on them.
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

const exports = `
actions/setup-dotnet DOTNET_ROOT
actions/setup-java JAVA_HOME
actions/setup-python pythonLocation Python_ROOT_DIR Python3_ROOT_DIR
android-actions/setup-android ANDROID_HOME ANDROID_SDK_ROOT
aws-actions/configure-aws-credentials AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_REGION AWS_DEFAULT_REGION
google-github-actions/auth GOOGLE_APPLICATION_CREDENTIALS GOOGLE_CLOUD_PROJECT
graalvm/setup-graalvm GRAALVM_HOME JAVA_HOME
jimver/cuda-toolkit CUDA_PATH
kylemayes/install-llvm-action LLVM_PATH
mozilla-actions/sccache-action SCCACHE_PATH
pnpm/action-setup PNPM_HOME
`
