package script

import "strings"

// Shell is the language of a script.
type Shell uint8

// Unknown is the default shell of a runner whose system is not known; Other is a program that we cannot read.
const (
	Unknown Shell = iota
	Bash
	Sh
	PowerShell
	Cmd
	Python
	JavaScript
	Other
)

// ShellOf returns the language for a `shell:` value, which may be a template such as `bash -el {0}`.
func ShellOf(name string) Shell {
	name = strings.ToLower(strings.TrimSpace(name))
	if name == "" || strings.Contains(name, "${{") && !strings.Contains(name, "{0}") {
		return Unknown
	}
	// The program may follow a wrapper (`sudo -E bash {0}`), or have spaces in its path.
	for word := range strings.FieldsSeq(name) {
		if shell := interpreter(strings.Trim(word, `"'`)); shell != Other {
			return shell
		}
		if strings.Contains(word, "{0}") {
			break
		}
	}
	return Other
}

func interpreter(program string) Shell {
	program = strings.TrimSuffix(baseName(program), ".exe")
	switch strings.TrimRight(program, "0123456789.") {
	case "bash", "msys", "wsl-bash":
		return Bash
	case "sh", "dash", "ash":
		return Sh
	case "pwsh", "powershell":
		return PowerShell
	case "cmd":
		return Cmd
	case "python", "pypy":
		return Python
	case "node":
		return JavaScript
	}
	return Other
}

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// orGuess picks between the two default shells by the marks that only PowerShell scripts bear.
func (s Shell) orGuess(text string) Shell {
	if s != Unknown {
		return s
	}
	for _, mark := range [...]string{"$env:", "$Env:", "$ENV:", "${Env:", "| Out-", "Write-Host ", "Write-Output "} {
		if strings.Contains(text, mark) {
			return PowerShell
		}
	}
	return Bash
}
