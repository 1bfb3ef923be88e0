package export

import (
	"context"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long a file must rest: an editor saves in several steps.
const settle = 80 * time.Millisecond

// Watch exports now, and again whenever the notebook or one of its images is saved, until the context ends.
// Saving the notebook during a run abandons that run. Each finished one is reported.
func (job Job) Watch(ctx context.Context, report func(Result, error)) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Close()
	// Editors replace a file rather than write to it, so its folder is what is watched.
	watched := map[string]bool{}
	watch := func(path string) (string, error) {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
		path, err := filepath.Abs(path)
		if err != nil {
			return "", err
		}
		watched[path] = true
		return path, watcher.Add(filepath.Dir(path))
	}
	source, err := watch(job.Source)
	if err != nil {
		return err
	}

	type outcome struct {
		Result
		err error
	}
	var running chan outcome
	abandon := func() {}
	defer func() { abandon() }()
	for due := time.After(0); ; {
		select {
		case <-ctx.Done():
			return nil
		case err := <-watcher.Errors:
			return err
		case event := <-watcher.Events:
			// A cell may write an image that the prose shows, which must not start the run again.
			if event.Op != fsnotify.Chmod && watched[event.Name] && (event.Name == source || running == nil) {
				due = time.After(settle)
			}
		case <-due:
			abandon()
			runCtx, cancel := context.WithCancel(ctx)
			done := make(chan outcome, 1)
			go func() {
				defer close(done)
				result, err := job.Run(runCtx)
				done <- outcome{result, err}
			}()
			running, abandon = done, func() {
				cancel()
				<-done
			}
		case finished := <-running:
			running = nil
			for _, image := range finished.Images {
				_, _ = watch(image) // a missing folder is already reported as a missing image
			}
			if ctx.Err() == nil {
				report(finished.Result, finished.err)
			}
		}
	}
}
