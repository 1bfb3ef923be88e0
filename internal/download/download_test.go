package download

import (
	"archive/zip"
	"bytes"
	"crypto/md5"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emnb/emnb/lib/dataset"
)

func smsArchive(lines string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	file, _ := archive.Create("SMSSpamCollection")
	fmt.Fprint(file, lines)
	archive.Close()
	return data.Bytes()
}

var good = smsArchive("ham\thello\nspam\twin\n")

func serve(t *testing.T, handler http.HandlerFunc) dataset.Source {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return dataset.Source{Name: "sms", Documents: 2, URL: server.URL + "/sms.zip"}
}

func TestEightAtOnceReplaceADamagedCopyWithOneRequest(t *testing.T) {
	var requests, reported atomic.Int64
	s := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Header().Set("Content-Encoding", "gzip") // as some servers wrongly say of an archive
		_, _ = w.Write(good)
	})
	s.SHA256 = fmt.Sprintf("%x", sha256.Sum256(good))
	path := filepath.Join(t.TempDir(), "sms.zip")
	if err := os.WriteFile(path, good[:20], 0o600); err != nil {
		t.Fatal(err)
	}
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			if err := Corpus(t.Context(), s, path, func(done, _ int64) { reported.Store(done) }); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if got, _ := os.ReadFile(path); !bytes.Equal(got, good) || requests.Load() != 1 || reported.Load() != int64(len(good)) {
		t.Errorf("%d of %d bytes after %d requests; progress reached %d", len(got), len(good), requests.Load(), reported.Load())
	}
}

func TestBadRepliesLeaveNothing(t *testing.T) {
	defer func(usual time.Duration) { patience = usual }(patience)
	reply := func(length int, body []byte) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", fmt.Sprint(length))
			_, _ = w.Write(body)
		}
	}
	short, page := smsArchive("ham\thello\n"), []byte("<html>Please log in</html>")
	for _, test := range []struct {
		want, sha256, md5 string
		handler           http.HandlerFunc
	}{
		{want: "404", handler: http.NotFound},
		{want: "cut after 50 bytes", handler: reply(len(good), good[:50])},
		{want: "checksum", sha256: fmt.Sprintf("%x", sha256.Sum256(good)), handler: reply(len(short), short)},
		{want: "checksum", md5: fmt.Sprintf("%x", md5.Sum(good)), handler: reply(len(short), short)},
		{want: "1 documents in place of 2", handler: reply(len(short), short)},
		{want: "not a valid zip", handler: reply(len(page), page)},
		{want: "limit of 100 MiB", handler: reply(1<<30, nil)},
		{want: "sent nothing for", handler: func(w http.ResponseWriter, r *http.Request) {
			reply(len(good), good[:50])(w, r)
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		}},
	} {
		if test.want == "sent nothing for" {
			patience = 200 * time.Millisecond
		}
		s := serve(t, test.handler)
		s.SHA256, s.MD5 = test.sha256, test.md5
		dir := t.TempDir()
		err := Corpus(t.Context(), s, filepath.Join(dir, "sms.zip"), func(int64, int64) {})
		if left, _ := filepath.Glob(filepath.Join(dir, "*.zip")); !strings.Contains(fmt.Sprint(err), test.want) || left != nil {
			t.Errorf("got %v and the files %v; want %q and none", err, left, test.want)
		}
	}
}
