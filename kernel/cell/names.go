package cell

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// The import paths of the code that every program may link.
const (
	RuntimeModule = "emnb.invalid/runtime"
	GuestPath     = RuntimeModule + "/guest"
	CarryPath     = RuntimeModule + "/carry"
)

// Generated names. Those that stand for a name of the user's end in NAME_DIGEST.
const (
	statementsName = "emnb_statements"
	packagePrefix  = "emnb_pkg_"
	entryPrefix    = "emnb_entry_"
	slotPrefix     = "emnb_var_"
	funcPrefix     = "emnb_func_"
)

var guest = alias(GuestPath)

// alias is the name under which generated code imports a package. It spells
// out the path, so that a piece of source needs no import list of its own.
func alias(importPath string) string {
	return packagePrefix + hex.EncodeToString([]byte(importPath))
}

func aliasPath(name string) (importPath string, ok bool) {
	encoded, ok := strings.CutPrefix(name, packagePrefix)
	decoded, err := hex.DecodeString(encoded)
	return string(decoded), ok && err == nil
}

func generatedName(prefix, name string, parts ...any) string {
	return prefix + name + "_" + digest(parts...)
}

func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return hex.EncodeToString(sum[:6])
}

var (
	aliasPattern     = regexp.MustCompile(packagePrefix + `[0-9a-f]+`)
	generatedPattern = regexp.MustCompile(`\(\*emnb_var_([\pL\pN_]+)_[0-9a-f]{12}\)|emnb_(?:var|func)_([\pL\pN_]+)_[0-9a-f]{12}`)
	directivePattern = regexp.MustCompile(`/\*line cell -?\d+:\d+:\d+\*/`)
	versionPattern   = regexp.MustCompile(`[/.]v\d+$`)
)

// aliasesIn returns the packages that source refers to by alias.
func aliasesIn(source string) []string {
	var paths []string
	for _, name := range aliasPattern.FindAllString(source, -1) {
		if importPath, ok := aliasPath(name); ok {
			paths = append(paths, importPath)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// PackageName returns the name that a package with this import path has by convention.
func PackageName(importPath string) string {
	return path.Base(versionPattern.ReplaceAllString(importPath, ""))
}

func plainNames(text string) string {
	text = aliasPattern.ReplaceAllStringFunc(text, func(name string) string {
		importPath, _ := aliasPath(name)
		return PackageName(importPath)
	})
	return generatedPattern.ReplaceAllString(text, "$1$2")
}

// FrameName returns the user's name for a function of package main in a stack
// trace. It is empty for a cell's top level, and ok is false for generated code.
func FrameName(function string) (name string, ok bool) {
	name = strings.TrimPrefix(function, "main.")
	if name == "main" || strings.HasPrefix(name, entryPrefix) || strings.HasPrefix(name, RuntimeModule) {
		return "", false
	}
	name = plainNames(name)
	if strings.HasPrefix(name, statementsName) {
		return "", true
	}
	return name, true
}
