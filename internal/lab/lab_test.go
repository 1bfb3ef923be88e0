package lab

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

const markdown = "---\njupyter:\n  kernelspec:\n    display_name: Go (emnb)\n    language: go\n    name: emnb\n---\n\n# Title\n"

func release(version string) fstest.MapFS {
	return fstest.MapFS{
		"go.mod":                   {Data: []byte("module github.com/emnb/emnb\n")},
		"notebooks/01.md":          {Data: []byte(markdown)},
		"notebooks/01.ipynb":       {Data: []byte("one " + version)},
		"notebooks/02.ipynb":       {Data: []byte("two " + version)},
		"notebooks/sample.csv":     {Data: []byte("text,label")},
		"notebooks/reproduce/a.md": {Data: []byte(markdown)},
	}
}

func prepare(t *testing.T, dir, version string) *Folder {
	t.Helper()
	folder, err := Prepare(dir, release(version))
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func put(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); !strings.Contains(string(got), want) {
		t.Errorf("%s holds %q, want %q (%v)", path, got, want, err)
	}
}

func TestEditsSurviveAndAreNotTrusted(t *testing.T) {
	t.Chdir(t.TempDir())
	folder := prepare(t, "", "v1")
	if filepath.Base(folder.Dir) != DefaultDir || folder.Copied != 4 || len(folder.Pristine) != 3 {
		t.Fatalf("%+v", folder)
	}
	holds(t, folder.path("reproduce/a.ipynb"), `"nbformat": 4`)
	put(t, folder.path("01.ipynb"), "my work")

	t.Chdir(folder.Dir)
	for _, copied := range []int{1, 0} {
		again := prepare(t, "", "v2")
		if again.Dir != folder.Dir || again.Copied != copied || !slices.Equal(again.Edited, []string{"01.ipynb"}) || slices.Contains(again.Pristine, folder.path("01.ipynb")) {
			t.Errorf("%+v", again)
		}
	}
	holds(t, "01.ipynb", "my work")
	holds(t, "02.ipynb", "two v2")

	put(t, recordName, "damaged")
	prepare(t, "", "v3")
	holds(t, "02.ipynb", "two v2")
}

func TestTheCheckoutIsUsedInPlace(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, release("v1")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(root, "notebooks", "reproduce"))
	for _, dir := range []string{"", ".", root} {
		if folder := prepare(t, dir, "v1"); !strings.HasPrefix(folder.Dir, filepath.Join(root, "notebooks")) || folder.Copied != 0 || len(folder.Pristine) != 2 {
			t.Errorf("%q: %+v", dir, folder)
		}
	}
	if folder := prepare(t, filepath.Join(root, "mine"), "v1"); folder.Copied != 4 {
		t.Errorf("%+v", folder)
	}
}

func TestFind(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in programs are shell scripts")
	}
	bin, home := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)
	t.Setenv("PATH", bin)
	if _, err := Find(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), "pip install jupyterlab") {
		t.Errorf("with nothing: %v", err)
	}
	// Each is preferred to those before it.
	for _, program := range []struct{ name, script, want string }{
		{"micromamba", `/bin/mkdir "$5"`, "micromamba run --prefix"},
		{"jupyter", "exit 1", "micromamba run --prefix"},
		{"uvx", "", "uvx --from jupyter-core --with jupyterlab jupyter lab"},
		{"jupyter", "", "jupyter lab"},
		{"jupyter-lab", "", filepath.Join(bin, "jupyter-lab")},
	} {
		put(t, filepath.Join(bin, program.name), "#!/bin/sh\n"+program.script)
		if jupyter, err := Find(t.Context(), io.Discard); err != nil || !strings.HasPrefix(strings.Join(jupyter.lab, " "), program.want) {
			t.Errorf("with %s: %v, %v", program.name, jupyter, err)
		}
	}
}
