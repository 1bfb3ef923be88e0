package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
)

// Jupyter is a way to run JupyterLab.
type Jupyter struct {
	lab, trust []string
}

func through(command ...string) *Jupyter {
	return &Jupyter{lab: slices.Concat(command, []string{"lab"}), trust: slices.Concat(command, []string{"trust"})}
}

// Find returns the JupyterLab on PATH, or else one that uvx or micromamba
// provides. It tells log of anything that it has to install.
func Find(ctx context.Context, log io.Writer) (*Jupyter, error) {
	if lab, err := exec.LookPath("jupyter-lab"); err == nil {
		// pipx and uv put only this command on PATH; the others lie beside its target.
		target, err := filepath.EvalSymlinks(lab)
		return &Jupyter{lab: []string{lab}, trust: []string{filepath.Join(filepath.Dir(target), "jupyter-trust")}}, err
	}
	if exec.CommandContext(ctx, "jupyter", "lab", "--version").Run() == nil {
		return through("jupyter"), nil
	}
	if _, err := exec.LookPath("uvx"); err == nil {
		fmt.Fprintln(log, "JupyterLab is not installed, so uvx will provide it. The first start downloads it.")
		return through("uvx", "--from", "jupyter-core", "--with", "jupyterlab", "jupyter"), nil
	}
	if _, err := exec.LookPath("micromamba"); err == nil {
		return withMicromamba(ctx, log)
	}
	return nil, errors.New("JupyterLab is not installed. Install it with this command, then run emnb lab again:\n\n  pip install jupyterlab")
}

func withMicromamba(ctx context.Context, log io.Writer) (*Jupyter, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(cache, "emnb", "lab")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer lock.Close()
	env := filepath.Join(dir, "env")
	finished := filepath.Join(env, "emnb-finished")
	if _, err := os.Stat(finished); err != nil {
		fmt.Fprintf(log, "JupyterLab is not installed, so micromamba will put it in %s. This happens once.\n", env)
		if err := os.RemoveAll(env); err != nil {
			return nil, err
		}
		create := exec.CommandContext(ctx, "micromamba", "create", "--yes", "--quiet", "--prefix", env, "--override-channels", "--channel", "conda-forge", "jupyterlab")
		create.Stdout, create.Stderr = log, log
		if err := create.Run(); err != nil {
			return nil, fmt.Errorf("micromamba could not install JupyterLab: %w", err)
		}
		if err := os.WriteFile(finished, nil, 0o600); err != nil {
			return nil, err
		}
	}
	return through("micromamba", "run", "--prefix", env, "jupyter"), nil
}

// Trust signs notebooks, so that their stored figures and sliders show before any cell has run.
func (j *Jupyter) Trust(ctx context.Context, notebooks []string) error {
	if len(notebooks) == 0 {
		return nil
	}
	if out, err := exec.CommandContext(ctx, j.trust[0], slices.Concat(j.trust[1:], notebooks)...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
}

// Open hands the terminal to JupyterLab, with its own defaults and the given arguments.
func (j *Jupyter) Open(dir string, args []string) error {
	path, err := exec.LookPath(j.lab[0])
	if err != nil {
		return err
	}
	// The argument wins over a root folder in the user's Jupyter configuration.
	return become(path, slices.Concat(j.lab, []string{dir}, args))
}
