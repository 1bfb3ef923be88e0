// Package download fetches a public corpus. A file appears only once it is whole and verified.
package download

import (
	"context"
	"crypto/md5"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/emnb/emnb/lib/dataset"
)

// The largest corpus is 17 MB. With ten of them, the limit also bounds the cache.
const maxBytes = 100 << 20

// patience is how long a server may send nothing.
var patience = time.Minute

// Corpus downloads s to path, unless another process has just done so. progress gets the bytes so far,
// and their total or -1.
func Corpus(ctx context.Context, s dataset.Source, path string, progress func(done, total int64)) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if _, err := s.Read(path); err == nil {
		return nil
	}
	// Under the lock one fixed name will do, so killed downloads do not pile up. It keeps the extension for Read.
	partial := filepath.Join(filepath.Dir(path), "partial-"+filepath.Base(path))
	defer os.Remove(partial)
	if err := fetch(ctx, s, partial, progress); err != nil {
		return fmt.Errorf("downloading %s: %w; nothing was kept", s.URL, err)
	}
	if _, err := s.Read(partial); err != nil {
		return fmt.Errorf("%s did not send the expected corpus, and nothing was kept: %w", s.URL, errors.Unwrap(err))
	}
	return os.Rename(partial, path)
}

func fetch(ctx context.Context, s dataset.Source, path string, progress func(done, total int64)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(patience, func() { cancel(fmt.Errorf("the server sent nothing for %v", patience)) })
	defer silence.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.URL, nil)
	if err != nil {
		return err
	}
	// Otherwise Go would unpack a .tar.gz that the server labels as gzip-encoded.
	request.Header.Set("Accept-Encoding", "identity")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	tooLarge := fmt.Errorf("the file is larger than the limit of %d MiB", maxBytes>>20)
	if response.ContentLength > maxBytes {
		return tooLarge
	}

	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	hash, want := sha256.New(), s.SHA256
	if want == "" {
		hash, want = md5.New(), s.MD5
	}
	meter := &meter{report: func(done int64) {
		silence.Reset(patience)
		progress(done, response.ContentLength)
	}}
	size, err := io.Copy(io.MultiWriter(file, hash, meter), io.LimitReader(response.Body, maxBytes+1))
	switch got := fmt.Sprintf("%x", hash.Sum(nil)); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the connection was cut after %d bytes", size)
	case err != nil:
		return err
	case size > maxBytes:
		return tooLarge
	case want != "" && got != want:
		return fmt.Errorf("the checksum is %s in place of %s", got, want)
	}
	return file.Sync()
}

type meter struct {
	done   int64
	report func(done int64)
}

func (m *meter) Write(p []byte) (int, error) {
	m.done += int64(len(p))
	m.report(m.done)
	return len(p), nil
}
