package pdf

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/chromedp/chromedp"
)

// BrowserVariable names the environment variable that chooses the browser.
const BrowserVariable = "EMNB_BROWSER"

var errNoBrowser = errors.New("a PDF needs Chrome, Chromium or Edge, and none was found. Install one, or set " +
	BrowserVariable + " to its path, or export with --to html and print that from any browser")

// FindBrowser returns the path of an installed Chrome, Chromium or Edge.
func FindBrowser() (string, error) {
	if chosen := os.Getenv(BrowserVariable); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", fmt.Errorf("%s should be the path of Chrome, Chromium or Edge: %w", BrowserVariable, err)
		}
		return path, nil
	}
	for _, name := range browserNames() {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errNoBrowser
}

func browserNames() []string {
	names := []string{"google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "chrome", "microsoft-edge", "msedge"}
	switch runtime.GOOS {
	case "darwin":
		for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
			path := "/Applications/" + app + ".app/Contents/MacOS/" + app
			names = append(names, path, os.Getenv("HOME")+path)
		}
	case "windows":
		for _, program := range []string{`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, folder := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				names = append(names, filepath.Join(os.Getenv(folder), program))
			}
		}
	}
	return names
}

// Start returns a context for chromedp's actions. The first action starts the browser,
// without a window and with a profile of its own. Stop ends it and removes the profile.
func Start(ctx context.Context, browser string) (tab context.Context, stop func()) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
		// Hinting for a screen spaces letters unevenly on paper.
		chromedp.Flag("font-render-hinting", "none"),
	)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	// Failures come back as errors; chromedp would also log events that it does not follow.
	tab, closeTab := chromedp.NewContext(ctx, chromedp.WithErrorf(func(string, ...any) {}))
	return tab, func() {
		// A browser that is killed leaves temporary files, so it is asked first.
		patience, giveUp := context.WithTimeout(tab, 10*time.Second)
		defer giveUp()
		_ = chromedp.Cancel(patience)
		closeTab()
		stopBrowser()
	}
}
