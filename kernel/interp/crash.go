package interp

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	yaegi "github.com/traefik/yaegi/interp"
)

// crashReport writes what the runtime would have, had yaegi not recovered.
func crashReport(p yaegi.Panic) string {
	stack := string(p.Stack)
	stack = stack[strings.LastIndex(stack, "\npanic(")+1:] // yaegi panics again as it unwinds
	return "panic: " + strings.ReplaceAll(fmt.Sprint(p.Value), "\n", "\n\t") + "\n\ngoroutine 1 [running]:\n" + stack
}

// ownCall matches a frame through which yaegi does a cell's work.
var ownCall = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(?:reflect|\S+/kernel/interp)\..*\n\t.*\n`)
})

// asCompiled puts the cell's frame in place of the interpreter's in a crash report.
func asCompiled(report, frame string) string {
	above, _, found := strings.Cut(report, "\ngithub.com/traefik/yaegi/")
	if !found {
		return report
	}
	return ownCall().ReplaceAllString(above+"\n", "") + frame
}
