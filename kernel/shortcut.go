package kernel

import (
	"context"
	"errors"

	"github.com/emnb/emnb/kernel/cell"
	"github.com/emnb/emnb/kernel/guest"
	"github.com/emnb/emnb/kernel/interp"
)

// runPlan chooses the engine and runs a cell. It reports whether the cell reached
// its end, in which case its variables are the store's pending snapshot.
func (x *execution) runPlan(ctx context.Context, plan *cell.Plan) (finished bool, err error) {
	program := x.translate(plan)
	if program == nil || !x.warmInterpreter() {
		return x.runCompiled(ctx, plan)
	}
	stdout, stderr := x.newFrameReader(), newCrashReader(x.out)
	err = x.interpreter.Run(ctx, program, x.store.Dir(), stdout, stderr)
	if _, declined := errors.AsType[*interp.Declined](err); declined {
		return x.runCompiled(ctx, plan)
	}
	x.result.Engine = "interp"
	err = x.verdict(ctx, err, stdout.close(), stderr)
	return err == nil, err
}

// translate returns the cell as the interpreter takes it, or nil if it is for the compiler.
func (x *execution) translate(plan *cell.Plan) *interp.Program {
	if x.options.CompileOnly || len(x.args) > 0 { // Only a compiled cell parses its arguments.
		return nil
	}
	for name := range plan.Load {
		if v, _ := x.store.Lookup(name); !interp.CanLoad(v) {
			return nil
		}
	}
	program, err := interp.Translate(plan)
	if err != nil || !x.workspace.BuildsAsLinked() {
		return nil
	}
	return program
}

// warmInterpreter starts the interpreter's process if need be, and reports whether there is one.
func (s *Session) warmInterpreter() bool {
	return !s.options.CompileOnly && s.interpreter.Warm(s.guard, s.settings.Dir, s.environ(guest.DisplayEnv+"="+s.token)) == nil
}
