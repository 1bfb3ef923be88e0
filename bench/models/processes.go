package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

//go:embed peer.py
var script string

// peer is the Python side. It answers each line with a JSON value.
type peer struct {
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *json.Decoder
	versions string
}

func startPeer(python, dir string) (*peer, error) {
	p := &peer{process: exec.Command(python, "-c", script)}
	p.process.Dir, p.process.Stderr = dir, os.Stderr
	stdout, err := p.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if p.requests, err = p.process.StdinPipe(); err != nil {
		return nil, err
	}
	if err := p.process.Start(); err != nil {
		return nil, fmt.Errorf("%w; name a Python with -python", err)
	}
	p.replies = json.NewDecoder(stdout)
	if err := p.replies.Decode(&p.versions); err != nil {
		p.close()
		return nil, fmt.Errorf("%s could not start the comparison; it needs scikit-learn", python)
	}
	return p, nil
}

func (p *peer) ask(request string, reply any) error {
	if _, err := fmt.Fprintln(p.requests, request); err != nil {
		return err
	}
	if err := p.replies.Decode(reply); err != nil {
		return fmt.Errorf("no answer from Python to %q: %w", request, err)
	}
	return nil
}

func (p *peer) close() {
	p.requests.Close()
	_ = p.process.Wait() // Python has printed any fault, and ask has reported it
}

// buildTests compiles the tests of a package of lib, and returns the program's path.
func buildTests(dir, pkg string) (string, error) {
	binary := filepath.Join(dir, pkg+".test.exe")
	if out, err := exec.Command("go", "test", "-c", "-o", binary, "github.com/emnb/emnb/lib/"+pkg).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return binary, nil
}

var nanoseconds = regexp.MustCompile(`([\d.]+) ns/op`)

// runBenchmark returns the milliseconds of one operation.
func runBenchmark(binary, name string) (float64, error) {
	archive, err := archivePath()
	if err != nil {
		return 0, err
	}
	cmd := exec.Command(binary, "-test.run=^$", "-test.bench=^"+name+"$")
	cmd.Env = append(os.Environ(), "EMNB_DATA="+filepath.Dir(archive))
	out, err := cmd.CombinedOutput()
	match := nanoseconds.FindSubmatch(out)
	if err != nil || match == nil {
		return 0, fmt.Errorf("%s gave no time:\n%s", name, out)
	}
	ns, err := strconv.ParseFloat(string(match[1]), 64)
	return ns / 1e6, err
}
