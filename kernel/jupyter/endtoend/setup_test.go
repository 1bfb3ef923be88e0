//go:build unix

package endtoend

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/emnb/emnb/internal/need"
	"github.com/emnb/emnb/internal/notebook"
)

// user is someone with Jupyter folders of their own, all temporary.
type user struct {
	t          *testing.T
	emnb, home string
	env        []string
}

func newUser(t *testing.T) *user {
	t.Helper()
	need.Program(t, "jupyter")
	u := &user{t: t, emnb: need.Emnb(t), home: filepath.Join(t.TempDir(), "私の folder")}
	// Modules come from the cache that the build has filled and verified, so nothing uses the network.
	// With the command on PATH, install need not copy it.
	u.env = append(os.Environ(), "GOPROXY=off", "GOSUMDB=off", "JUPYTER_PREFER_ENV_PATH=0", "JUPYTER_PATH=",
		"PATH="+filepath.Dir(u.emnb)+":"+os.Getenv("PATH"))
	for _, name := range []string{"JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR"} {
		if err := os.MkdirAll(filepath.Join(u.home, name), 0o700); err != nil {
			t.Fatal(err)
		}
		u.env = append(u.env, name+"="+filepath.Join(u.home, name))
	}
	return u
}

func (u *user) command(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(u.t.Context(), program, args...)
	command.Dir, command.Env = u.home, u.env
	return command
}

func (u *user) run(program string, args ...string) {
	u.t.Helper()
	if out, err := u.command(program, args...).CombinedOutput(); err != nil {
		u.t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, out)
	}
}

// python returns the interpreter of the Jupyter on PATH, if it has the module.
func (u *user) python(module string) string {
	u.t.Helper()
	jupyter, err := filepath.EvalSymlinks(need.Program(u.t, "jupyter"))
	python := filepath.Join(filepath.Dir(jupyter), "python3")
	if err != nil || exec.Command(python, "-c", "import importlib.util as u; assert u.find_spec('"+module+"')").Run() != nil {
		need.Absent(u.t, module+" beside Jupyter")
	}
	return python
}

// execute runs a notebook with nbconvert, and returns it with its outputs.
func (u *user) execute(t *testing.T, source, kernel string, flags ...string) *notebook.Notebook {
	t.Helper()
	inner := *u
	inner.t = t
	path := filepath.Join(u.home, filepath.Base(source)+"."+kernel+".ipynb")
	inner.run(u.emnb, "convert", source, path)
	inner.run("jupyter", append([]string{"nbconvert", "--execute", "--inplace", "--ExecutePreprocessor.kernel_name=" + kernel, path}, flags...)...)
	nb, err := notebook.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return nb
}

func shipped(name string) string { return filepath.Join(need.Root(), "notebooks", name) }

func testdata(name string) string {
	return filepath.Join(need.Root(), "kernel", "jupyter", "endtoend", "testdata", name)
}

// shown returns a cell's standard output and, apart, its displays: GoNB keeps no order between the two.
func shown(cell *notebook.Cell) (stdout string, displays []string) {
	for _, out := range cell.Outputs {
		if out.Name == "stdout" {
			stdout += out.Text
		} else if out.Data["text/plain"] != "" { // GoNB keeps the empty place of a progress bar
			displays = append(displays, out.Data["text/plain"]+out.Data["text/html"]+out.Data["image/svg+xml"]+out.Data["text/latex"]+out.Data["text/markdown"])
		}
	}
	return stdout, displays
}
