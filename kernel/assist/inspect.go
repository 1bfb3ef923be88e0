package assist

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// Help describes a name. The zero value means that none was found.
type Help struct {
	// Declaration is Go: a signature, a type with its exported fields, or a variable with its type.
	Declaration string
	Doc         string
	// Package is the import path, and empty for the user's own names.
	Package string
	// Methods lists the names of a type's methods.
	Methods []string
}

// Found reports whether there is anything to show.
func (h Help) Found() bool { return h.Declaration != "" }

func (h Help) String() string {
	parts := []string{h.Declaration, strings.TrimSpace(h.Doc)}
	if len(h.Methods) > 0 {
		parts = append(parts, "Methods: "+strings.Join(h.Methods, ", "))
	}
	if h.Package != "" {
		parts = append(parts, `import "`+h.Package+`"`)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

// Inspect describes the name at the cursor, or else the function whose arguments are being typed.
func (a *Assistant) Inspect(ctx context.Context, code string, cursor int) (Help, error) {
	s := newSource(code)
	if start, end, ok := s.commandAt(cursor); ok {
		if name, _, _ := strings.Cut(code[start:end], " "); a.commands[name] != "" {
			return Help{Declaration: name, Doc: a.commands[name]}, nil
		}
		return Help{}, nil
	}
	for _, name := range subjects(s.code, cursor) {
		var help Help
		var failure error
		err := a.analyse(ctx, s, name.start, name.end, func(an *analysis) {
			if object := an.meaning(code[name.start:name.end]); object != nil {
				help, failure = an.help(ctx, object)
			}
		})
		if err == nil {
			err = failure
		}
		if err != nil || help.Found() {
			return help, err
		}
	}
	return Help{}, nil
}

// subjects returns the names that the user may be asking about, the likeliest first.
func subjects(code string, cursor int) []lexeme {
	before := slices.DeleteFunc(lex(code), func(l lexeme) bool {
		return l.start > cursor || l.start == cursor && l.token != token.IDENT
	})
	var names []lexeme
	if n := len(before); n > 0 && before[n-1].token == token.IDENT && before[n-1].end >= cursor {
		names = append(names, before[n-1])
	} else if n > 0 && before[n-1].token == token.RPAREN && before[n-1].end == cursor {
		before = before[:n-1] // just after a call
	}
	for _, open := range slices.Backward(openBrackets(before)) {
		if open.callee != nil {
			return append(names, *open.callee)
		}
	}
	return names
}

// meaning returns what the focus names, or nil.
func (an *analysis) meaning(name string) types.Object {
	if len(an.path) > 0 {
		if ident, ok := an.path[0].(*ast.Ident); ok && an.info.ObjectOf(ident) != nil {
			return an.info.ObjectOf(ident)
		}
	}
	for _, object := range an.candidates() {
		if object.Name() == name {
			return object
		}
	}
	if _, isMember := an.owner(); !isMember && an.implicit[name] != "" {
		return types.NewPkgName(token.NoPos, an.pkg, name, types.NewPackage(an.implicit[name], name))
	}
	return nil
}
