package kernelspec

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

func kernelsDir(prefix string) (string, error) {
	data := filepath.Join(prefix, "share", "jupyter")
	if prefix == "" {
		home, err := os.UserHomeDir()
		if data = os.Getenv("JUPYTER_DATA_DIR"); data == "" {
			if err != nil {
				return "", err
			}
			data = userDataDir(runtime.GOOS, home)
		}
	}
	return filepath.Abs(filepath.Join(data, "kernels"))
}

// userDataDir follows jupyter_core.paths.jupyter_data_dir.
func userDataDir(system, home string) string {
	setting, isSet := os.LookupEnv("JUPYTER_PLATFORM_DIRS")
	platformDirs := isSet && !slices.Contains([]string{"no", "n", "false", "off", "0", "0.0"}, strings.ToLower(setting))
	switch {
	case system == "darwin" && platformDirs:
		return filepath.Join(home, "Library", "Application Support", "Jupyter")
	case system == "darwin":
		return filepath.Join(home, "Library", "Jupyter")
	case system == "windows" && platformDirs:
		return filepath.Join(os.Getenv("LOCALAPPDATA"), "jupyter")
	case system == "windows":
		return filepath.Join(os.Getenv("APPDATA"), "jupyter")
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter")
}

func joinList(dirs ...string) string { return strings.Join(dirs, string(os.PathListSeparator)) }

// literal protects a value in a kernelspec's env, where Jupyter expands $NAME.
func literal(value string) string { return strings.ReplaceAll(value, "$", "$$") }
