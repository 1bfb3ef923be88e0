package show

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// A Display is a place in a cell's output whose content can be replaced.
type Display struct{ id string }

var displays atomic.Int64

// NewDisplay returns a display that appears at its first update.
func NewDisplay() Display {
	// Jupyter's display ids reach across cells, and so across processes.
	return Display{fmt.Sprintf("emnb-%d-%d-%d", os.Getpid(), time.Now().UnixNano(), displays.Add(1))}
}

// Update replaces what the display shows by v.
func (d Display) Update(v any) {
	send(frame{Data: Bundle(v), ID: d.id})
}

// Progress is a bar that is shown while work goes on and leaves no output behind.
// Several goroutines may use one.
type Progress struct {
	mu          sync.Mutex
	display     Display
	label       string
	done, total int
	drawnAt     time.Time
	visible     bool
}

// progressPause is the least time between drawings. Quicker work shows no bar at all.
const progressPause = 100 * time.Millisecond

// NewProgress starts a bar for total steps, or for an unknown number if total is 0.
func NewProgress(label string, total int) *Progress {
	return &Progress{display: NewDisplay(), label: label, total: total, drawnAt: time.Now()}
}

// Step counts one more step as done.
func (p *Progress) Step() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.advance(p.done + 1)
}

// Set says how many steps are done.
func (p *Progress) Set(done int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.advance(done)
}

// Done removes the bar.
func (p *Progress) Done() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.visible {
		p.draw("", "")
		p.visible = false
	}
}

func (p *Progress) advance(done int) {
	p.done = done
	if time.Since(p.drawnAt) < progressPause {
		return
	}
	count, bar := fmt.Sprint(done), "<progress></progress>"
	if p.total > 0 {
		count = fmt.Sprintf("%d/%d", done, p.total)
		bar = fmt.Sprintf(`<progress value="%d" max="%d"></progress>`, done, p.total)
	}
	text := oneLine(p.label) + " " + count
	p.draw(text, openDiv("emnb-progress", "")+bar+" "+escape(text)+"</div>")
	p.drawnAt, p.visible = time.Now(), true
}

func (p *Progress) draw(text, html string) {
	send(frame{Data: map[string]string{"text/plain": text, "text/html": html}, ID: p.display.id, Transient: true})
}
