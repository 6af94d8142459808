// Package script works out what a `run` script, or the body of actions/github-script, reads and writes.
//
// It knows nothing of YAML or expressions: it is given the script's text and the places of its `${{ }}`
// holes, and every span that it returns is a range of bytes in that text. Each language has a reader
// that turns what the script prints into text with unknown parts; one reader of GitHub's file format
// (files.go) then finds the names in that text.
package script

import "workflowls/analysis/syntax"

// File is a set of the files through which a step talks to the runner.
type File uint8

// The files named by GITHUB_OUTPUT, GITHUB_ENV, GITHUB_PATH and GITHUB_STATE.
const (
	Output File = 1 << iota
	Env
	Path
	State

	allFiles = Output | Env | Path | State
)

// Script is what is known about one script. It is shared, so callers must not change it.
type Script struct {
	Writes []Write
	// Hidden holds the files that the script certainly or probably writes with names that cannot be seen.
	Hidden File
	// Runs reports that the script starts programs, or loads code, that might write the files themselves.
	Runs     bool
	Reads    []Variable
	Assigns  []Variable
	Commands []Command
	// Calls holds the simple commands of a shell script, outer ones before those in their arguments.
	Calls []Call
	// Error is set only for Bash and Sh, and only where no value of the holes is likely to mend it.
	Error *SyntaxError
	// Bashisms is set only for PowerShell.
	Bashisms []Bashism
	// Malformed holds what the script writes to the runner's files and the runner would refuse.
	Malformed []SyntaxError
}

// Write is one entry that the script adds to one file.
type Write struct {
	File File
	// Name is empty for Path, and where it is computed.
	Name string
	// Span covers the name's own characters; without a name, it equals Value. A name that is put together
	// from parts, or reaches the file through a function or a loop, is not safe to edit there; its file is then Hidden too.
	Span syntax.Span
	// Value covers the source of the value, or the whole command when the value is a program's output.
	Value syntax.Span
}

// Variable is one mention of a variable.
type Variable struct {
	Name string
	// Span covers the name alone.
	Span syntax.Span
	// Plain marks PowerShell's $NAME, which unlike $env:NAME is not in the environment.
	Plain bool
}

// Command is a workflow command that the script prints, such as `::set-output name=x::v`.
type Command struct {
	// Name is in lower case.
	Name string
	// Span covers `::set-output name=x::`, and Value the rest of the line.
	Span, Value syntax.Span
	// Key is the `name=` property; it is empty where that is absent or computed.
	Key string
	// KeySpan covers the source of the property's value, computed or not.
	KeySpan syntax.Span
	// Statement covers the shell command that prints it. Alone reports that this prints nothing else
	// and has no pipe or redirection, so that one may be added at its end.
	Statement syntax.Span
	Alone     bool
}

// Call is a simple command; Args[0] is the program.
type Call struct {
	Span syntax.Span
	Args []Word
}

// Word is one argument. Text is its value if it is Literal, and else its source, with quotes and holes.
type Word struct {
	Text    string
	Span    syntax.Span
	Literal bool
}

// SyntaxError is the first place at which bash would stop reading.
type SyntaxError struct {
	Span    syntax.Span
	Message string
}

// Bashism is bash syntax that misbehaves under PowerShell.
type Bashism struct {
	Span syntax.Span
	// Hint says what happens and what to write.
	Hint string
	// Better replaces Span, where the remedy is certain.
	Better string
}

// Analyze reads a script. The holes are the ranges of its `${{ }}` expressions, in order.
func Analyze(text string, shell Shell, holes []syntax.Span) *Script {
	r := newReader(text, holes)
	defer r.release()
	switch whole := (syntax.Span{End: len(text)}); shell.orGuess(text) {
	case Bash, Sh:
		r.readBash()
		if shell == Unknown {
			r.Error = nil
		}
	case PowerShell:
		r.readPowerShell(shell == PowerShell)
	case Cmd:
		r.readCmd()
	case Python:
		r.readProgram(Python, whole, sink{log: true})
	case JavaScript:
		r.readProgram(JavaScript, whole, sink{log: true})
	default:
		r.Hidden, r.Runs = allFiles, true
	}
	return r.finish()
}
