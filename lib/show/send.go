package show

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
)

// A frame is one message to whatever runs the program.
//
// emnb's kernel sets EMNB_DISPLAY to a token, and reads from standard output
// the byte 0x1e, the token, the frame as JSON and a newline.
type frame struct {
	Data      map[string]string `json:"data,omitempty"`
	ID        string            `json:"id,omitempty"`        // a repeated ID updates its display
	Transient bool              `json:"transient,omitempty"` // shown live, never stored
	Fail      string            `json:"fail,omitempty"`      // fails the cell
}

var sending sync.Mutex

func send(f frame) {
	sending.Lock()
	defer sending.Unlock()
	token := os.Getenv("EMNB_DISPLAY")
	switch {
	case token != "":
		text, _ := json.Marshal(f) // strings and a bool always encode
		fmt.Print("\x1e" + token + string(text) + "\n")
	case f.Fail != "":
		// GoNB shows standard error, and fails a cell by its exit status.
		fmt.Fprintln(os.Stderr, f.Fail)
	case os.Getenv("GONB_PIPE") != "":
		if err := sendToGoNB(f); err != nil {
			fmt.Fprintln(os.Stderr, "show: GoNB's display pipe:", err)
			printPlain(f)
		}
	default:
		printPlain(f)
	}
}

func printPlain(f frame) {
	text := f.Data["text/plain"]
	if !f.Transient {
		fmt.Println(strings.TrimSuffix(text, "\n"))
		return
	}
	if info, err := os.Stderr.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		fmt.Fprint(os.Stderr, "\r\x1b[K", text)
	}
}
