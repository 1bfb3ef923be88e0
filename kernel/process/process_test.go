package process

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyAbandonedFoldersAreSwept(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("TMP", temp)
	live, err := NewGuard()
	if err != nil {
		t.Fatal(err)
	}
	defer live.Close()
	abandoned, past := filepath.Join(temp, "emnb-session-1"), time.Now().Add(-time.Hour)
	err = errors.Join(os.Mkdir(abandoned, 0o700), os.WriteFile(filepath.Join(abandoned, lockName), nil, 0o600),
		os.Chtimes(filepath.Join(abandoned, lockName), past, past), os.Chtimes(filepath.Join(live.Dir(), lockName), past, past))
	if err != nil {
		t.Fatal(err)
	}
	sweep()
	if left, _ := os.ReadDir(temp); len(left) != 1 || left[0].Name() != filepath.Base(live.Dir()) {
		t.Errorf("left: %v", left)
	}
}
