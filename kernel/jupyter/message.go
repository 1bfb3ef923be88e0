package jupyter

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"slices"
	"sync"
	"time"
)

const protocolVersion = "5.4"

// On the wire a message is the frames
//
//	route..., delimiter, signature, header, parent header, metadata, content, buffers...
//
// and the signature is the HMAC of the four JSON frames, in hexadecimal.
var delimiter = []byte("<IDS|MSG>")

// replayWindow is how many signatures are kept, to refuse a message that is sent again.
const replayWindow = 1 << 14

// object is a JSON object to be sent.
type object = map[string]any

type header struct {
	ID       string `json:"msg_id"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Type     string `json:"msg_type"`
	Version  string `json:"version"`
}

// message is a received message whose signature is good.
type message struct {
	route [][]byte
	kind  string
	// header is kept as it came, since answers must carry it whole.
	header, content json.RawMessage
}

// codec signs, checks, frames and parses messages. It is safe for concurrent use.
type codec struct {
	key     []byte
	hash    func() hash.Hash
	session string

	mu           sync.Mutex
	recent, past map[string]bool // signatures
}

func newCodec(c Connection) *codec {
	return &codec{key: []byte(c.Key), hash: schemes[c.Scheme], session: rand.Text(), recent: map[string]bool{}}
}

func (c *codec) sign(parts [][]byte) []byte {
	if len(c.key) == 0 {
		return nil
	}
	mac := hmac.New(c.hash, c.key)
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

// encode returns the frames of a message. A nil parent means that it answers nothing.
func (c *codec) encode(route [][]byte, kind string, parent json.RawMessage, content object) ([][]byte, error) {
	head, err := json.Marshal(header{
		ID: rand.Text(), Session: c.session, Username: "kernel", Type: kind, Version: protocolVersion,
		Date: time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"),
	})
	if err != nil {
		return nil, err
	}
	body, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	empty := []byte("{}")
	if parent == nil {
		parent = empty
	}
	parts := [][]byte{head, parent, empty, body}
	return slices.Concat(route, [][]byte{delimiter, c.sign(parts)}, parts), nil
}

func (c *codec) decode(frames [][]byte) (message, error) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return bytes.Equal(frame, delimiter) })
	if at < 0 || len(frames) < at+6 {
		return message{}, errors.New("frames are missing")
	}
	signature, parts := frames[at+1], frames[at+2:at+6]
	if len(c.key) > 0 {
		if !hmac.Equal(signature, c.sign(parts)) {
			return message{}, errors.New("its signature is wrong")
		}
		if c.replayed(string(signature)) {
			return message{}, errors.New("it was already received")
		}
	}
	var head struct {
		Type string `json:"msg_type"`
	}
	if err := json.Unmarshal(parts[0], &head); err != nil {
		return message{}, fmt.Errorf("its header is damaged: %w", err)
	}
	return message{route: frames[:at], kind: head.Type, header: parts[0], content: parts[3]}, nil
}

func (c *codec) replayed(signature string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.recent[signature] || c.past[signature] {
		return true
	}
	if len(c.recent) == replayWindow {
		c.recent, c.past = map[string]bool{}, c.recent
	}
	c.recent[signature] = true
	return false
}
