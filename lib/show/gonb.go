package show

import (
	"encoding/gob"
	"os"
	"sync"
)

// GoNB reads one gob stream from the pipe GONB_PIPE and answers on GONB_PIPE_BACK.
// gob matches structs by field name, so these stand in for GoNB's own types.
type (
	gonbDisplay struct {
		Data      gonbData
		DisplayID string
	}
	gonbData  map[string]any
	gonbValue struct {
		Address string
		Value   any
	}
)

type gonbPipes struct {
	out   *gob.Encoder
	back  *gob.Decoder // nil if the program's own gonbui reads the answers
	syncs int
}

var openGoNB = sync.OnceValues(func() (*gonbPipes, error) {
	out, err := os.OpenFile(os.Getenv("GONB_PIPE"), os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	pipes := &gonbPipes{out: gob.NewEncoder(out)}
	if registerGoNBValue() {
		back, err := os.Open(os.Getenv("GONB_PIPE_BACK"))
		if err != nil {
			return nil, err
		}
		pipes.back = gob.NewDecoder(back)
	}
	return pipes, nil
})

// registerGoNBValue reports false in a program that imports GoNB's gonbui,
// which has taken the name already.
func registerGoNBValue() (ok bool) {
	defer func() { ok = recover() == nil }()
	gob.RegisterName("github.com/janpfeifer/gonb/gonbui/protocol.CommValue", gonbValue{})
	return
}

func sendToGoNB(f frame) error {
	pipes, err := openGoNB()
	if err != nil {
		return err
	}
	data := gonbData{}
	for mime, text := range f.Data {
		data[mime] = text
	}
	if err := pipes.out.Encode(gonbDisplay{Data: data, DisplayID: f.ID}); err != nil {
		return err
	}
	return pipes.sync()
}

// sync waits until GoNB has read all that was sent. It drops whatever is still
// in the pipe when the program ends.
func (p *gonbPipes) sync() error {
	if p.back == nil {
		return nil
	}
	p.syncs++
	request := gonbValue{Address: "#gonbui/sync", Value: p.syncs}
	if err := p.out.Encode(gonbDisplay{Data: gonbData{"gonb/comm_value": request}}); err != nil {
		return err
	}
	for {
		var reply gonbValue
		if err := p.back.Decode(&reply); err != nil {
			return err
		}
		if reply.Address == "#gonbui/sync_ack" && reply.Value == p.syncs {
			return nil
		}
	}
}
