package exact

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/emnb/emnb/internal/need"
	"github.com/emnb/emnb/kernel"
	"github.com/emnb/emnb/kernel/interp"
)

func TestMain(m *testing.M) {
	interp.Serve()
	os.Setenv("GOPROXY", "off") // No test reaches the network.
	os.Exit(m.Run())
}

type notebook struct {
	*kernel.Session
	t     testing.TB
	count int
}

// outcome is all that a cell showed. Displays and the final value are in shown.
type outcome struct{ engine, stdout, shown, failure string }

// open starts a session in the checkout, where lib/ is already built.
func open(t testing.TB, options kernel.Options) *notebook {
	t.Helper()
	if options.Dir == "" {
		options.Dir, options.Library = need.Root(), os.DirFS(need.Root())
	}
	session, err := kernel.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return &notebook{Session: session, t: t}
}

func (n *notebook) run(source string) (o outcome) {
	n.count++
	result, err := n.Execute(n.t.Context(), kernel.Cell{Number: n.count, Source: source}, kernel.IO{Emit: func(out kernel.Output) {
		if out.Kind == kernel.Stdout {
			o.stdout += out.Text
		} else if !out.Transient {
			o.shown += fmt.Sprintln(out.Kind, out.Text, out.Data)
		}
	}})
	if failure, ok := errors.AsType[*kernel.Error](err); ok {
		o.failure = strings.Join(append([]string{failure.Name + ": " + failure.Message}, failure.Trace...), "\n")
	}
	o.engine = result.Engine
	return o
}
