package exercise

import (
	"regexp"
	"slices"
	"strings"

	"github.com/emnb/emnb/kernel/cell"
)

// What stands in a handout where a solution was. The words are nbgrader's.
const (
	codePrompt  = "// YOUR CODE HERE"
	prosePrompt = "YOUR ANSWER HERE"
)

// stubber writes the least code that keeps a cell compiling without its solutions:
// the names that the rest needs, and zero values as results.
type stubber struct {
	parts   []Part
	outline cell.Outline
	// mentioned holds every word in the code that students get.
	mentioned map[string]bool
}

func (p Part) holds(line int) bool { return p.first <= line && line <= p.last }

func (s stubber) isCut(line int) bool {
	return slices.ContainsFunc(s.parts, func(p Part) bool { return p.Solution && p.holds(line) })
}

func (s stubber) anyKept(lines []int) bool {
	return slices.ContainsFunc(lines, func(line int) bool { return !s.isCut(line) })
}

// stub returns the lines for parts[i], unindented.
func (s stubber) stub(i int) []string {
	part := s.parts[i]
	var declarations, uses, functions []string
	for _, v := range s.outline.Variables {
		isUnused := !v.TopLevel && !s.anyKept(v.Reads)
		if part.holds(v.Line) && (s.anyKept(v.Reads) || s.anyKept(v.Writes) || v.TopLevel && s.mentioned[v.Name]) {
			declarations = append(declarations, "var "+v.Name+" "+v.Type)
		} else if s.isCut(v.Line) || !slices.ContainsFunc(v.Reads, part.holds) {
			continue
		}
		if isUnused {
			uses = append(uses, "_ = "+v.Name)
		}
	}
	var enclosing cell.OutlinedFunction
	for _, f := range s.outline.Functions {
		switch {
		case f.First < part.first && part.last < f.Last:
			enclosing = f
		case part.holds(f.First) && f.Name != "" && (s.mentioned[f.Name] || isMethod(f)):
			body := append([]string{codePrompt}, returnZeros(f)...)
			functions = append(functions, f.Signature+" {\n\t"+strings.Join(body, "\n\t")+"\n}")
		}
	}

	lines := slices.Concat(declarations, functions)
	if !part.unseen && (len(functions) == 0 || len(declarations) > 0) {
		lines = append(lines, codePrompt)
	}
	lines = append(lines, uses...)
	if slices.ContainsFunc(enclosing.Returns, part.holds) && s.endsBlock(i) {
		lines = append(lines, returnZeros(enclosing)...)
	}
	return lines
}

// isMethod matters because an interface may need a method that no code names.
func isMethod(f cell.OutlinedFunction) bool { return strings.HasPrefix(f.Signature, "func (") }

var blockEnd = regexp.MustCompile(`^(\s|//.*)*(}|case\b|default\b)`)

func (s stubber) endsBlock(i int) bool {
	return i+1 < len(s.parts) && blockEnd.MatchString(s.parts[i+1].Text)
}

func returnZeros(f cell.OutlinedFunction) []string {
	if len(f.Zeros) == 0 {
		return nil
	}
	return []string{"return " + strings.Join(f.Zeros, ", ")}
}

// join puts the cell together again, with the given lines for each solution.
func join(parts []Part, replacement func(i int) []string) string {
	var out strings.Builder
	for i, part := range parts {
		if !part.Solution {
			out.WriteString(part.Text)
			continue
		}
		for _, line := range replacement(i) {
			out.WriteString(part.indent + line + "\n")
		}
	}
	return strings.TrimRight(out.String(), "\n")
}
