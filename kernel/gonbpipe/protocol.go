// Package gonbpipe serves GoNB's display protocol, so that programs written
// with its gonbui package show their output.
//
// A program opens the named pipe GONB_PIPE for writing and GONB_PIPE_BACK for
// reading. Each carries one encoding/gob stream.
package gonbpipe

import (
	"encoding/base64"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
)

// Display is one rich output of a program.
type Display struct {
	// Data maps MIME types to content: base64 for binary types, JSON text for JSON types.
	Data map[string]string
	// ID, when it repeats, replaces the earlier display.
	ID string
}

// ErrWidgets is reported when a program talks to GoNB's widgets, which never answer here.
var ErrWidgets = errors.New("GoNB's widgets are not supported")

// The types below mirror those of GoNB's protocol package: gob matches fields by name.

type displayData struct {
	Data      map[string]any
	DisplayID string
}

type commValue struct {
	Address string
	Request bool
	Value   any
}

type commSubscription struct{ Address string }

type inputRequest struct{ Prompt string }

const (
	syncAddress    = "#gonbui/sync"
	syncAckAddress = "#gonbui/sync_ack"
)

var registerTypes = sync.OnceFunc(func() {
	const protocol = "github.com/janpfeifer/gonb/gonbui/protocol."
	gob.RegisterName(protocol+"CommValue", commValue{})
	gob.RegisterName(protocol+"CommSubscription", commSubscription{})
	gob.RegisterName(protocol+"InputRequest", inputRequest{})
	gob.Register(map[string]any{})
	gob.Register([]any{})
})

// converse shows what a program sends and answers its sync requests, until its stream ends.
func converse(from io.Reader, back io.Writer, show func(Display)) error {
	registerTypes()
	decoder, encoder := gob.NewDecoder(from), gob.NewEncoder(back)
	for {
		// gob sizes a map that it has to make by the count in the stream, however false.
		// Making this one spares it that; maps nested in a JSON display it still trusts.
		message := displayData{Data: map[string]any{}}
		switch err := decoder.Decode(&message); {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF): // a killed program stops mid-message
			return nil
		case err != nil:
			return fmt.Errorf("reading GONB_PIPE: %w", err)
		}
		if err := answer(message, encoder, show); err != nil {
			return err
		}
	}
}

func answer(message displayData, back *gob.Encoder, show func(Display)) error {
	data := make(map[string]string, len(message.Data))
	for mime, content := range message.Data {
		switch content := content.(type) {
		case commValue:
			if content.Address != syncAddress {
				return ErrWidgets
			}
			return back.Encode(commValue{Address: syncAckAddress, Value: content.Value})
		case commSubscription:
			return ErrWidgets
		case inputRequest: // the kernel asks for the input when the program reads it
			data["text/plain"] = content.Prompt
		case string:
			data[mime] = content
		case []byte:
			data[mime] = string(content)
			if !isText(mime) {
				data[mime] = base64.StdEncoding.EncodeToString(content)
			}
		default:
			text, err := json.Marshal(content)
			if err != nil {
				return fmt.Errorf("displaying %s from GONB_PIPE: %w", mime, err)
			}
			data[mime] = string(text)
		}
	}
	show(Display{Data: data, ID: message.DisplayID})
	return nil
}

func isText(mime string) bool {
	return strings.HasPrefix(mime, "text/") || strings.HasSuffix(mime, "+xml") || strings.HasSuffix(mime, "json")
}
