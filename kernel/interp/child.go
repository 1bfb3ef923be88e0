package interp

import (
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime/metrics"

	yaegi "github.com/traefik/yaegi/interp"
)

// markerVariable, in the environment, makes this program the interpreter's child.
// The child reads jobs from standard input. On standard output, among what the cell
// prints, it writes replies: a zero byte, the variable's value, JSON and a newline.
const markerVariable = "EMNB_INTERPRETER"

// A job gets replies up to one that is Declined or Ended.
type reply struct {
	Declined string
	// Advanced says that the cell has reached its next line.
	Advanced bool
	Ended    bool
	// Panic is a crash report, and Error says why the variables could not be saved.
	Panic, Error string
	// Worn asks for a new process: reflect never frees the types that each job makes.
	Worn bool
}

// executable describes this program's file when Serve was called.
var executable os.FileInfo

func statExecutable() (os.FileInfo, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return os.Stat(path)
}

// Serve must be called first in main, or the interpreter stays off. It returns at once,
// except in the child process, which it takes over.
func Serve() {
	executable, _ = statExecutable() // if this fails, the interpreter is off
	marker := os.Getenv(markerVariable)
	if marker == "" {
		return
	}
	jobs := make(chan *job)
	go func() {
		for decoder := gob.NewDecoder(os.Stdin); ; {
			j := new(job)
			if decoder.Decode(j) != nil {
				os.Exit(0) // the kernel has gone
			}
			jobs <- j
		}
	}()
	symbols()
	for j := range jobs {
		j.run(func(r reply) {
			text, _ := json.Marshal(r) // strings and numbers always encode
			fmt.Print("\x00" + marker + string(text) + "\n")
		})
	}
}

func (j *job) run(send func(reply)) {
	m, err := j.prepare(func() { send(reply{Advanced: true}) })
	if err != nil {
		send(reply{Declined: err.Error()})
		return
	}
	defer m.values.Close()
	last := reply{Ended: true}
	if _, err = m.yaegi.Execute(m.program); err == nil {
		err = m.values.Save(m.pointers(j.Saved))
	}
	if problem, ok := errors.AsType[yaegi.Panic](err); ok {
		last.Panic = crashReport(problem)
	} else if err != nil {
		last.Error = err.Error()
	}
	last.Worn = worn()
	send(last)
}

func worn() bool {
	const limit = 128 << 20
	sample := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64() > limit
}
