package cli

import (
	"context"
	"errors"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/emnb/emnb/internal/kernelspec"
	"github.com/emnb/emnb/kernel"
	"github.com/emnb/emnb/kernel/assist"
	"github.com/emnb/emnb/kernel/jupyter"
)

func newKernelCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "kernel CONNECTION_FILE",
		Short: "Serve a Jupyter client (Jupyter starts this for you)",
		Args:  cobra.ExactArgs(1),
		// Launchers such as jupyter run pass flags of their own to every kernel.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(command *cobra.Command, args []string) error {
			connection, err := jupyter.ReadConnection(args[0])
			if err = errors.Join(err, kernelspec.RestoreGo()); err != nil {
				return err
			}
			// Here SIGINT ends a cell and not the command, and a closed log must not end it either.
			interrupts := make(chan os.Signal, 1)
			signal.Notify(interrupts, os.Interrupt)
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			ctx, stop := signal.NotifyContext(context.WithoutCancel(command.Context()), syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			ctx, cancel := jupyter.WhileParentLives(ctx)
			defer cancel()
			return jupyter.Serve(ctx, jupyter.Config{
				Connection: connection,
				Start:      a.startBackend,
				Version:    version(),
				Interrupts: interrupts,
				Log:        log.New(command.ErrOrStderr(), "emnb: ", 0),
			})
		},
	}
}

// backend is a session that can also complete and explain names.
type backend struct {
	*kernel.Session
	*assist.Assistant
}

func (a *app) startBackend(notify func(string)) (jupyter.Backend, error) {
	session, err := kernel.New(kernel.Options{Library: a.source, Notify: notify})
	if err != nil {
		return nil, err
	}
	go session.Prepare(context.Background()) // closing the session ends it
	return backend{session, assist.New(session, kernel.CommandHelp())}, nil
}
