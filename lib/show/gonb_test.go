//go:build unix

package show_test

import (
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/emnb/emnb/lib/show"
)

// The types of GoNB's protocol.
type (
	mimeType    string
	displayData struct {
		Data      map[mimeType]any
		Metadata  map[string]any
		DisplayID string
	}
	commValue struct {
		Address string
		Request bool
		Value   any
	}
)

func registerCommValue() {
	gob.RegisterName("github.com/janpfeifer/gonb/gonbui/protocol.CommValue", commValue{})
}

func init() {
	programs["with gonbui"] = func() {
		registerCommValue()
		show.Value("shown")
	}
}

// onGoNB runs a program against a stand-in for GoNB, and returns what that received.
func onGoNB(t *testing.T, program string) (received []string, stderr string, status int) {
	registerCommValue()
	pipe, back := filepath.Join(t.TempDir(), "pipe"), filepath.Join(t.TempDir(), "back")
	for _, path := range []string{pipe, back} {
		if err := syscall.Mkfifo(path, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	answers, err := os.OpenFile(back, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer answers.Close()
	done := make(chan struct{})
	go func() {
		defer close(done)
		in, _ := os.Open(pipe) // a failure shows as nothing received
		defer in.Close()
		decoder, encoder := gob.NewDecoder(in), gob.NewEncoder(answers)
		for d := (displayData{}); decoder.Decode(&d) == nil; d = (displayData{}) {
			v, isSync := d.Data["gonb/comm_value"].(commValue)
			if !isSync {
				received = append(received, fmt.Sprint(d.Data["text/plain"]))
				continue
			}
			received = append(received, fmt.Sprint(v.Address, " ", v.Value))
			_ = encoder.Encode(commValue{Address: "#other", Value: "ignored"})
			_ = encoder.Encode(commValue{Address: "#gonbui/sync_ack", Value: v.Value})
		}
	}()
	_, stderr, status = run(t, program, "GONB_PIPE="+pipe, "GONB_PIPE_BACK="+back)
	<-done
	return received, stderr, status
}

func TestGoNBHasTheDisplayBeforeTheCellFails(t *testing.T) {
	received, stderr, status := onGoNB(t, "fail")
	if !slices.Equal(received, []string{"7", "#gonbui/sync 1"}) || stderr != "no\ngood\n" || status != 1 {
		t.Errorf("got %q, %q, status %d", received, stderr, status)
	}
}

func TestAProgramMayImportGonbuiToo(t *testing.T) {
	received, stderr, status := onGoNB(t, "with gonbui")
	if !slices.Equal(received, []string{"shown"}) || status != 0 {
		t.Errorf("got %q, %q, status %d", received, stderr, status)
	}
}
