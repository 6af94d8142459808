package script

import "strings"

// silent reports whether a program prints nothing, as it is commonly used.
func silent(program string) bool {
	switch program {
	case ":", "[", "test", "true", "false", "cd", "set", "shopt", "unset", "shift", "exit", "return", "break",
		"continue", "read", "mapfile", "readarray", "wait", "sleep", "umask", "ulimit", "getopts",
		"mkdir", "rm", "rmdir", "cp", "mv", "ln", "touch", "chmod", "chown":
		return true
	}
	return false
}

// inert reports whether a command is known to leave the runner's files alone unless it is pointed at them.
func inert(args []Word) bool {
	// These run the command that follows their options.
	for len(args) > 1 && (args[0].Text == "sudo" || args[0].Text == "xargs" || strings.HasPrefix(args[0].Text, "-")) {
		args = args[1:]
	}
	program := args[0].Text
	if folder := strings.TrimPrefix(program, "/usr"); strings.HasPrefix(folder, "/bin/") {
		program = folder[len("/bin/"):]
	}
	switch program {
	case "echo", "printf", "pwd", "pushd", "popd", "type", "hash", "kill", "which", "printenv",
		"cat", "tee", "head", "tail", "cut", "tr", "sort", "uniq", "wc", "grep", "egrep", "rg", "sed", "awk", "jq", "yq",
		"paste", "comm", "diff", "cmp", "rev", "tac", "seq", "expr", "bc", "column", "fold", "xxd", "od", "envsubst",
		"ls", "tree", "stat", "file", "du", "df", "free", "ps", "basename", "dirname", "realpath", "readlink", "mktemp",
		"cygpath", "install", "rsync", "dd", "date", "uname", "hostname", "whoami", "id", "nproc", "arch", "sysctl",
		"lscpu", "lsb_release", "getconf", "uuidgen", "base64", "md5sum", "sha1sum", "sha256sum", "sha512sum", "shasum",
		"openssl", "gpg", "tar", "zip", "unzip", "gzip", "gunzip", "xz", "zstd", "7z", "curl", "wget", "git", "gh",
		"apt", "apt-get", "dpkg", "apk", "dnf", "yum", "dir", "copy", "del", "move", "md", "where", "findstr":
		return true
	case "command":
		return len(args) > 1 && args[1].Text == "-v"
	case "env", "exec":
		return len(args) == 1
	case "find":
		for _, arg := range args {
			if strings.HasPrefix(arg.Text, "-exec") {
				return false
			}
		}
		return true
	}
	return silent(program)
}
