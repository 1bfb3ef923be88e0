package assist

import (
	"context"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// Completion offers replacements for code[Start:End].
type Completion struct {
	Start, End int
	Candidates []Candidate
}

// Candidate is a name that fits at the cursor.
type Candidate struct {
	Name string
	// Kind is shown beside the name: function, type, variable, module and so on.
	Kind      string
	Signature string
}

const (
	// generated starts the names that the user never typed.
	generated = "emnb_"
	// placeholder stands for the name being typed, which may be empty or look like a keyword.
	placeholder = generated + "cursor"
)

// Complete returns the names that continue the word before the cursor. Only if
// none does so in the same case, it returns those that do in another.
func (a *Assistant) Complete(ctx context.Context, code string, cursor int) (Completion, error) {
	s := newSource(code)
	if start, _, ok := s.commandAt(cursor); ok {
		return a.completeCommand(code[start:cursor], cursor), nil
	}
	if text, ok := textAt(s.code, cursor); ok {
		return a.completeImport(ctx, s, text, cursor)
	}
	start, end := wordAround(code, cursor)
	completion := Completion{Start: start, End: cursor}
	err := a.analyse(ctx, s.replace(start, end, placeholder), start, start+len(placeholder), func(an *analysis) {
		var all []Candidate
		for _, object := range an.candidates() {
			all = append(all, an.describe(object))
		}
		if _, isMember := an.owner(); !isMember {
			for _, name := range slices.Sorted(maps.Keys(an.implicit)) {
				all = append(all, Candidate{Name: name, Kind: "module", Signature: an.implicit[name]})
			}
			for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
				all = append(all, Candidate{Name: keyword.String(), Kind: "keyword"})
			}
		}
		completion.Candidates = matching(all, code[start:cursor])
	})
	return completion, err
}

func (a *Assistant) completeCommand(typed string, cursor int) Completion {
	var all []Candidate
	for _, name := range slices.Sorted(maps.Keys(a.commands)) {
		all = append(all, Candidate{Name: name, Kind: "command"})
	}
	return Completion{Start: cursor - len(typed), End: cursor, Candidates: matching(all, typed)}
}

// completeImport offers paths if the text at the cursor is that of an import.
func (a *Assistant) completeImport(ctx context.Context, s source, text lexeme, cursor int) (Completion, error) {
	inImport := slices.ContainsFunc(s.split(), func(c chunk) bool {
		return c.kind == importing && c.start <= text.start && text.start < c.start+len(c.text)
	})
	if text.token != token.STRING || !inImport {
		return Completion{Start: cursor, End: cursor}, nil
	}
	packages, err := a.notebook.Packages(ctx)
	var all []Candidate
	for _, path := range slices.Sorted(maps.Values(packages)) {
		all = append(all, Candidate{Name: path, Kind: "module"})
	}
	return Completion{Start: text.start + 1, End: cursor, Candidates: matching(all, s.code[text.start+1:cursor])}, err
}

func matching(all []Candidate, prefix string) []Candidate {
	var exact, folded []Candidate
	seen := map[string]bool{"_": true}
	for _, c := range all {
		switch {
		case seen[c.Name], strings.HasPrefix(c.Name, generated):
		case strings.HasPrefix(c.Name, prefix):
			exact = append(exact, c)
		case strings.HasPrefix(strings.ToLower(c.Name), strings.ToLower(prefix)):
			folded = append(folded, c)
		}
		seen[c.Name] = true
	}
	if len(exact) == 0 {
		return folded
	}
	return exact
}

func (an *analysis) describe(object types.Object) Candidate {
	c := Candidate{Name: object.Name(), Kind: "variable"}
	switch object := object.(type) {
	case *types.PkgName:
		c.Kind, c.Signature = "module", object.Imported().Path()
		return c
	case *types.TypeName:
		c.Kind = "type"
		return c
	case *types.Builtin:
		c.Kind = "function"
		return c
	case *types.Func:
		c.Kind = "function"
	case *types.Const:
		c.Kind = "constant"
	case *types.Var:
		if object.IsField() {
			c.Kind = "field"
		}
	}
	c.Signature = types.TypeString(object.Type(), an.qualify)
	return c
}

// qualify names packages as the user's code does.
func (an *analysis) qualify(pkg *types.Package) string {
	if pkg == an.pkg {
		return ""
	}
	return pkg.Name()
}
