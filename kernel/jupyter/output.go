package jupyter

import (
	"crypto/rand"
	"encoding/json"
	"strings"
	"sync"
	"time"

	"github.com/emnb/emnb/kernel"
)

// flushDelay is how long output may wait to be merged with what follows. It
// keeps a printing loop far below the server's limit of 1,000 messages a second.
const flushDelay = 30 * time.Millisecond

// item is one output as a notebook would store it.
type item struct {
	kernel.Output
	text []byte // of a stream
	// sent is how much of a stream the client has, or 1 for a display that it has.
	sent    int
	waiting bool
}

// output publishes what one cell shows. It merges runs of a stream and of
// updates to a display, and takes progress away when the cell ends.
type output struct {
	count   int
	publish func(kind string, content object)
	// scope makes the ids of this cell's progress displays unique.
	scope string

	mu       sync.Mutex
	items    []*item
	waiting  []*item
	named    map[string]*item
	timer    *time.Timer
	progress bool
	closed   bool
}

func newOutput(count int, publish func(string, object)) *output {
	return &output{count: count, publish: publish, scope: rand.Text(), named: map[string]*item{}}
}

func (o *output) emit(out kernel.Output) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return
	}
	if out.Transient {
		out.DisplayID = o.scope + out.DisplayID
	}
	it := o.itemFor(out)
	it.text = append(it.text, out.Text...)
	it.Data = out.Data
	if !it.waiting {
		it.waiting = true
		o.waiting = append(o.waiting, it)
	}
	if o.timer == nil {
		o.timer = time.AfterFunc(flushDelay, o.flush)
	}
}

// itemFor returns the item that out extends or replaces, or else a new one.
func (o *output) itemFor(out kernel.Output) *item {
	if n := len(o.items); isStream(out) && n > 0 {
		if last := o.items[n-1]; last.Kind == out.Kind {
			return last
		}
		// A program's two pipes keep no order between them, so text may pass the other stream while both wait.
		if before := o.items[max(0, n-2)]; before.Kind == out.Kind && before.waiting && isStream(o.items[n-1].Output) {
			return before
		}
	}
	if it := o.named[out.DisplayID]; it != nil {
		return it
	}
	it := &item{Output: out}
	o.items = append(o.items, it)
	if out.DisplayID != "" {
		o.named[out.DisplayID] = it
	}
	return it
}

func (o *output) flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, it := range o.waiting {
		o.send(it)
	}
	o.waiting, o.timer = nil, nil
}

// close sends what is left. The protocol cannot remove one output, so if the
// client has seen progress, the cell is cleared and the rest is sent again.
func (o *output) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.timer != nil {
		o.timer.Stop()
	}
	if o.progress {
		o.publish("clear_output", object{"wait": false})
		o.waiting = o.items
		for _, it := range o.items {
			it.sent = 0
		}
	}
	for _, it := range o.waiting {
		if !it.Transient {
			o.send(it)
		}
	}
	o.waiting, o.closed = nil, true
}

func (o *output) send(it *item) {
	it.waiting = false
	if isStream(it.Output) {
		name := "stdout"
		if it.Kind == kernel.Stderr {
			name = "stderr"
		}
		o.publish("stream", object{"name": name, "text": string(it.text[it.sent:])})
		it.sent = len(it.text)
		return
	}
	kind, content := "display_data", object{"data": bundle(it.Data), "metadata": object{}}
	if it.DisplayID != "" {
		content["transient"] = object{"display_id": it.DisplayID}
	}
	switch {
	case it.sent > 0:
		kind = "update_display_data"
	case it.Kind == kernel.Value:
		kind, content["execution_count"] = "execute_result", o.count
	}
	o.publish(kind, content)
	it.sent = 1
	o.progress = o.progress || it.Transient
}

func isStream(out kernel.Output) bool { return out.Kind == kernel.Stdout || out.Kind == kernel.Stderr }

// bundle returns a display's data as the protocol wants it: JSON types unpacked.
func bundle(data map[string]string) object {
	unpacked := make(object, len(data))
	for mime, content := range data {
		unpacked[mime] = content
		if (mime == "application/json" || strings.HasSuffix(mime, "+json")) && json.Valid([]byte(content)) {
			unpacked[mime] = json.RawMessage(content)
		}
	}
	return unpacked
}
