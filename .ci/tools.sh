# shellcheck shell=bash
# Sourced by the scripts that need programs beyond Go. A suitable program on PATH is used as it is;
# any other is installed from conda-forge into a cache folder, or from Debian's packages.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/workflowls-tools

step() { printf '\n== %s\n' "$*"; }

# from_conda PROGRAM PACKAGE PATTERN, where PATTERN matches the `--version` of a suitable program.
from_conda() {
  local program=$1 package=$2 pattern=$3
  says_version "$program" "$pattern" && return
  PATH=$tools/$program/bin:$PATH
  says_version "$program" "$pattern" && return
  if ! command -v micromamba >/dev/null; then
    echo "Put $package on PATH, or install micromamba so that this script can fetch it." >&2
    return 1
  fi
  echo "Installing $package into $tools/$program"
  rm -rf "${tools:?}/$program"
  micromamba create --yes --quiet --prefix "$tools/$program" --override-channels --channel conda-forge "$package"
  hash -r
  says_version "$program" "$pattern" || { "$program" --version; return 1; }
}

says_version() { [[ $("$1" --version 2>/dev/null) =~ $2 ]]; }

# from_debian PROGRAM PACKAGE...
from_debian() {
  command -v "$1" >/dev/null && return
  shift
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "$@"
}

need() {
  local program
  for program; do
    case $program in
    chromium) from_debian chromium chromium fonts-dejavu-core fonts-liberation ;;
    code-server) from_conda code-server code-server=4.114 'with Code 1\.1[0-9][0-9]' ;;
    emacs) from_conda emacs emacs=30 'Emacs 3[0-9]' ;;
    gcc) from_debian gcc gcc libc6-dev ;;
    golangci-lint) from_conda golangci-lint golangci-lint=2.12 'built with go1\.(2[6-9]|3[0-9])' ;;
    node) from_conda node nodejs=22 '^v(2[2-9]|[3-9][0-9])' ;; # code-server needs 22
    nvim) from_conda nvim nvim=0.12 'NVIM v(0\.1[1-9]|[1-9])' ;;
    shellcheck) from_conda shellcheck shellcheck=0.11 'version: 0\.(9|1[0-9])' ;;
    *) echo "There is no recipe for $program." >&2 && return 1 ;;
    esac
  done
}
