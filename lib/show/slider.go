package show

import (
	"fmt"
	"slices"
	"strings"
)

// A Slider steps through frames that were computed beforehand, so it needs no
// running kernel. On paper and in a terminal it shows a few chosen frames.
type Slider struct {
	Title string
	Start int   // the frame shown first
	Print []int // the frames for paper; by default the first, the middle and the last

	labels []string
	frames []Group
}

// NewSlider returns a slider without frames.
func NewSlider(title string) *Slider { return &Slider{Title: title} }

// Add appends a frame of figures, tables or text, with a label such as "α = 2".
func (s *Slider) Add(label string, values ...any) *Slider {
	s.labels = append(s.labels, oneLine(label))
	s.frames = append(s.frames, Stack(values...))
	return s
}

// Show displays the slider.
func (s Slider) Show() { Value(s) }

// DisplayError says why the slider cannot be shown, or is nil.
func (s Slider) DisplayError() error {
	for _, i := range append([]int{s.Start}, s.Print...) {
		if i < 0 || i >= len(s.frames) {
			return fmt.Errorf("show: slider %q has %d frames, so no frame %d", s.Title, len(s.frames), i)
		}
	}
	return nil
}

// The markup is a strip of frames that scrolls sideways, and this style sheet
// makes a slider of it. JupyterLab removes style sheets and handlers from a
// notebook that it does not trust yet, which leaves the strip. The sheet asks for
// the handler, since one that came with another slider applies to the whole page.
const (
	sliderStyle = `<style>` +
		`[oninput]+.emnb-frames{display:block!important}` +
		`@media screen{.emnb-slider>[oninput]{display:block!important}` +
		`[oninput]+.emnb-frames>.emnb-frame:not(.emnb-current){display:none}}` +
		`@media print{.emnb-frame{break-inside:avoid}[oninput]+.emnb-frames>.emnb-frame:not(.emnb-print){display:none}}` +
		`</style>`
	sliderHandler = `const f=this.nextElementSibling.children;` +
		`Array.from(f).forEach((e,i)=>e.classList.toggle('emnb-current',i==this.value));` +
		`this.setAttribute('aria-valuetext',f[this.value].firstChild.textContent)`
)

// MIMEBundle implements [Rich].
func (s Slider) MIMEBundle() map[string]string {
	if err := s.DisplayError(); err != nil {
		return plain(err.Error())
	}
	last, printed := len(s.frames)-1, s.Print
	if len(printed) == 0 {
		printed = []int{0, last / 2, last}
	}
	title := oneLine(s.Title)
	texts := []string{title}
	var b strings.Builder
	fmt.Fprintf(&b, `%s%s<div class="emnb-title"><strong>%s</strong></div>`, openDiv("emnb-slider", ""), sliderStyle, escape(title))
	// JupyterLab would take the arrow keys for itself, but for the data attribute.
	fmt.Fprintf(&b, `<input type="range" min="0" max="%d" value="%d" autocomplete="off" aria-label="%s" aria-valuetext="%s"`+
		` data-lm-suppress-shortcuts="true" style="display:none;width:100%%;max-width:30em" oninput="%s">`,
		last, s.Start, escape(title), escape(s.labels[s.Start]), escape(sliderHandler))
	b.WriteString(`<div class="emnb-frames" style="display:flex;overflow-x:auto;column-gap:1em">`)
	for i, f := range s.frames {
		class := "emnb-frame"
		if i == s.Start {
			class += " emnb-current"
		}
		if slices.Contains(printed, i) {
			class += " emnb-print"
			texts = append(texts, "["+s.labels[i]+"]\n"+f.text)
		}
		fmt.Fprintf(&b, `<div class="%s" style="flex-shrink:0;max-width:100%%"><div class="emnb-label">%s</div>%s</div>`,
			class, escape(s.labels[i]), f.html)
	}
	b.WriteString("</div></div>")
	return map[string]string{"text/plain": strings.Join(texts, "\n\n"), "text/html": b.String()}
}
