package kernelspec

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// goDirsVariable lists where go was when the kernelspec was written.
const goDirsVariable = "EMNB_GO_DIRS"

// toolchain is the Go that the installing shell sees.
type toolchain struct {
	// dirs hold go. The first holds nothing else; the last survives an upgrade by a package manager.
	dirs  []string
	proxy string
}

func findToolchain(ctx context.Context) (toolchain, error) {
	path, err := lookPath("go")
	if err != nil {
		return toolchain{}, errors.New("the kernel compiles cells with Go, and there is no go on PATH; install it from https://go.dev/dl")
	}
	var env struct{ GOROOT, GOPROXY string }
	text, err := exec.CommandContext(ctx, path, "env", "-json", "GOROOT", "GOPROXY").Output()
	if err == nil {
		err = json.Unmarshal(text, &env)
	}
	if err != nil {
		return toolchain{}, fmt.Errorf("%s env: %w", path, err)
	}
	return toolchain{dirs: slices.Compact([]string{filepath.Join(env.GOROOT, "bin"), filepath.Dir(path)}), proxy: env.GOPROXY}, nil
}

// RestoreGo puts the Go that was seen at installation first on this process's
// PATH. A Jupyter started from a desktop does not have the shell's PATH.
func RestoreGo() error {
	for _, dir := range filepath.SplitList(os.Getenv(goDirsVariable)) {
		if _, err := exec.LookPath(filepath.Join(dir, "go")); err == nil {
			return os.Setenv("PATH", joinList(append([]string{dir}, filepath.SplitList(os.Getenv("PATH"))...)...))
		}
	}
	return nil
}
