//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// largeNotebook takes long enough to write for a kill to land in the middle.
func largeNotebook(t *testing.T) (dir, old string) {
	t.Helper()
	dir = folder(t, map[string]string{"old.md": "old", "new.md": strings.Repeat(strings.Repeat("x", 1<<10)+"\n", 4<<10)})
	emnb(t, 0, dir, "convert", "old.md", "a.ipynb")
	return dir, read(t, dir, "a.ipynb")
}

func TestFailedWriteLeavesTheNotebookWhole(t *testing.T) {
	dir, old := largeNotebook(t)
	command := exec.Command("sh", "-c", `ulimit -f 8 && exec "$0" convert new.md a.ipynb`, emnbPath(t))
	command.Dir = dir
	got := outcomeOf(t, command)
	if entries, _ := os.ReadDir(dir); got.status == 0 || read(t, dir, "a.ipynb") != old || len(entries) != 3 {
		t.Errorf("%+v left %v", got, entries)
	}
}

func TestKillLeavesTheOldNotebookOrTheNew(t *testing.T) {
	dir, old := largeNotebook(t)
	emnb(t, 0, dir, "convert", "new.md", "whole.ipynb")
	whole := read(t, dir, "whole.ipynb")
	for range 5 {
		emnb(t, 0, dir, "convert", "old.md", "a.ipynb")
		before, _ := os.ReadDir(dir)
		command := emnbCommand(t, dir, "convert", "new.md", "a.ipynb")
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		// Kill at the first sign of writing: another file, or a change to this one.
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Microsecond) {
			entries, _ := os.ReadDir(dir)
			if info, err := os.Stat(filepath.Join(dir, "a.ipynb")); err != nil || info.Size() != int64(len(old)) || len(entries) != len(before) {
				break
			}
		}
		_ = command.Process.Kill() // It may have finished.
		_ = command.Wait()
		if now := read(t, dir, "a.ipynb"); now != old && now != whole {
			t.Fatalf("the file has %d bytes, neither %d nor %d", len(now), len(old), len(whole))
		}
	}
}
