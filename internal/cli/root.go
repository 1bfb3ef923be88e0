// Package cli is the emnb command line. Each command has a file of its own.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/emnb/emnb/internal/progress"
)

// app is what the commands share.
type app struct {
	// source holds go.mod, go.sum, lib/ and notebooks/.
	source fs.FS
	// progress writes to stderr.
	progress *progress.Line
}

// errReported ends a command that has already said what failed.
var errReported = errors.New("failed")

// usageError is a fault in flags that a command finds only once it has started.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs a command and returns its exit status: 1 for a failure, 2 for wrong usage.
// A command's context ends on Ctrl-C or SIGTERM.
func Main(source fs.FS, args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	a := &app{source: source, progress: progress.New(os.Stderr)}
	root := newRootCommand(a)
	root.SetArgs(args)
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }

	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		a.progress.Note("emnb: " + err.Error())
	}
	if _, misused := errors.AsType[usageError](err); misused || !started {
		a.progress.Note(fmt.Sprintf("Run '%s --help' for usage.", command.CommandPath()))
		return 2
	}
	return 1
}

func newRootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "emnb",
		Short: "Go notebooks that derive naive Bayes and EM, and check every step",
		Long: `emnb is a Go kernel for Jupyter, a library of text models, and notebooks that derive
those models and check each closed form against numeric optimisation.

Start with "emnb book" to read the notebooks, or "emnb lab" to edit them.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		newBookCommand(a),
		newRunCommand(a),
		newExportCommand(a),
		newConvertCommand(a),
		newLabCommand(a),
		newInstallCommand(a),
		newKernelCommand(a),
		newCorpusCommand(a),
	)
	return root
}

// release is set by the linker in release archives.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// completeNotebooks offers the files that can be notebooks to shell completion.
var completeNotebooks = cobra.FixedCompletions([]string{"ipynb", "md", "go"}, cobra.ShellCompDirectiveFilterFileExt)
