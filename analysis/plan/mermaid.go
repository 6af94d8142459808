package plan

import (
	"fmt"
	"strings"
	"unicode"

	"workflowls/internal/plain"
)

// Mermaid draws the graph as a flowchart. Its ids are numbers, since a job may be named `end` or `class`.
func (g *Graph) Mermaid() string {
	var out, calls strings.Builder
	out.WriteString("flowchart LR\n")
	boxes := map[string]int{}
	for i, called := range g.Called {
		boxes[called.File] = i + 1
	}
	count := 0
	for i, graph := range append([]*Graph{g}, g.Called...) {
		indent, numbers := "  ", map[string]int{}
		if i > 0 {
			fmt.Fprintf(&out, "  subgraph w%d [\"%s\"]\n", i, mermaidText(graph.File))
			indent = "    "
		}
		for _, n := range graph.Nodes {
			count++
			label := mermaidText(n.Label)
			if numbers[n.ID] = count; n.Detail != "" {
				label += "<br>" + mermaidText(n.Detail)
			}
			fmt.Fprintf(&out, "%sj%d[\"%s\"]\n", indent, count, label)
			if box := boxes[n.Calls]; box > 0 && box != i {
				fmt.Fprintf(&calls, "  j%d -.-> w%d\n", count, box)
			}
		}
		for _, edge := range graph.Edges {
			fmt.Fprintf(&out, "%sj%d --> j%d\n", indent, numbers[edge.From], numbers[edge.To])
		}
		if i > 0 {
			out.WriteString("  end\n")
		}
	}
	return out.String() + calls.String()
}

// mermaidText writes as a character code whatever Mermaid could read as its own syntax, as Markdown or as HTML.
func mermaidText(text string) string {
	runes := []rune(plain.Clip(plain.Printable(text), 120))
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var out strings.Builder
	for i, r := range runes {
		if inWord(i) || strings.ContainsRune(" ,/()", r) || strings.ContainsRune("-_.", r) && inWord(i-1) && inWord(i+1) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	if out.Len() == 0 {
		return " " // an empty label is a syntax error
	}
	return out.String()
}
