package vars

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/emnb/emnb/kernel/vars/carry"
)

// qualified is a name with its package's import path.
type qualified struct{ path, name string }

// symbolPart matches a struct tag, or a qualified name in a symbol such as "map[string]*math/big.Int".
var symbolPart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\w[\w./~%+-]*\.[\pL_][\pL\pN_·]*`)
})

// rewriteNames replaces each qualified name in a symbol.
func rewriteNames(symbol string, rewrite func(qualified) string) string {
	return symbolPart().ReplaceAllStringFunc(symbol, func(part string) string {
		if part[0] == '"' {
			return part
		}
		dot := strings.LastIndex(part, ".")
		return rewrite(qualified{strings.ReplaceAll(part[:dot], "%2e", "."), part[dot+1:]})
	})
}

func qualifiedNames(symbol string) []qualified {
	var names []qualified
	rewriteNames(symbol, func(q qualified) string {
		names = append(names, q)
		return ""
	})
	return names
}

// Names returns the qualified names that a symbol mentions, such as "math/big.Int".
func Names(symbol carry.Symbol) []string {
	var names []string
	for _, q := range qualifiedNames(symbol.Name) {
		names = append(names, q.path+"."+q.name)
	}
	return names
}

// importable reports whether any program may import a package.
func importable(path string) bool {
	parts := strings.Split(path, "/")
	return path != "main" && path != "unsafe" && !slices.Contains(parts, "internal") && !slices.Contains(parts, "vendor")
}

func standard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}
