package kernelspec

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

func installGoNB(dir, gonb string, tools toolchain, library fs.FS) (Installed, error) {
	module := filepath.Join(dir, "module")
	if strings.Contains(module, ",") {
		return Installed{}, fmt.Errorf("GoNB cannot use %s, since it splits that path at the comma; choose another place with --prefix", module)
	}
	if err := copyLibrary(module, library); err != nil {
		return Installed{}, fmt.Errorf("copying lib/ for GoNB: %w", err)
	}
	fallbacks := slices.Clone(tools.dirs[1:])
	for _, helper := range []string{"goimports", "gopls"} {
		if path, err := lookPath(helper); err == nil {
			fallbacks = append(fallbacks, filepath.Dir(path))
		}
	}
	path := []string{literal(tools.dirs[0]), "${PATH}"}
	for _, dir := range slices.Compact(fallbacks) {
		path = append(path, literal(dir))
	}
	installed, err := write(dir, spec{
		Argv:        []string{gonb, "--kernel", "{connection_file}", "-go_work=" + module},
		DisplayName: "Go (gonb with emnb's lib)",
		Env:         map[string]string{"PATH": joinList(path...), "GOPROXY": literal(localFirst(dir, tools.proxy))},
	})
	if _, missing := lookPath("goimports"); missing != nil {
		installed.Warning = "GoNB runs no cell without goimports: go install golang.org/x/tools/cmd/goimports@latest"
	}
	return installed, err
}

// localFirst returns a GOPROXY under which nobody is asked about lib/. GoNB runs
// "go get", which looks up even a replaced module. It settles for the
// replacement at the first proxy that lacks the module, so that is a folder.
func localFirst(dir, proxies string) string {
	folder := url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(dir, "no-modules"))}
	// Other users may read a kernelspec, so it holds no password.
	return folder.String() + "," + regexp.MustCompile(`://[^/,|]*@`).ReplaceAllString(proxies, "://")
}

// copyLibrary replaces dir with a module that holds lib/.
func copyLibrary(dir string, library fs.FS) error {
	fresh := dir + ".new"
	lib, err := fs.Sub(library, "lib")
	if err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(fresh), os.CopyFS(filepath.Join(fresh, "lib"), lib)); err != nil {
		return err
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := fs.ReadFile(library, name)
		if err == nil {
			err = os.WriteFile(filepath.Join(fresh, name), text, 0o644)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(os.RemoveAll(dir), os.Rename(fresh, dir))
}
