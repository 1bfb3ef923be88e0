package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

//go:embed client.py
var clientScript string

// client sends cells through jupyter_client, which does the timing.
type client struct {
	python   *exec.Cmd
	requests io.WriteCloser
	replies  *json.Decoder
}

type request struct {
	Side   string `json:"side"`
	Kernel string `json:"kernel,omitempty"`
	Code   string `json:"code,omitempty"`
}

type reply struct {
	OK          bool
	Text        string
	Nanoseconds time.Duration
}

func startClient(dir string) (*client, error) {
	python := exec.Command("python3", "-c", clientScript)
	python.Dir, python.Stderr = dir, os.Stderr
	requests, err := python.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := python.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &client{python, requests, json.NewDecoder(replies)}, python.Start()
}

func (c *client) close() {
	c.requests.Close()
	_ = c.python.Wait() // it has already said what went wrong
}

func (c *client) do(r request) (reply, error) {
	var answer reply
	err := json.NewEncoder(c.requests).Encode(r)
	if err == nil {
		err = c.replies.Decode(&answer)
	}
	if err != nil {
		return answer, fmt.Errorf("python3 with jupyter_client: %w", err)
	}
	if !answer.OK {
		return answer, fmt.Errorf("this cell failed:\n%s\n%s", r.Code, answer.Text)
	}
	return answer, nil
}

// open gives a side a new kernel, runs the history in it, and returns a trial of the cell.
func (c *client) open(side, kernel, cell string, history ...string) (trial, error) {
	if _, err := c.do(request{Side: side, Kernel: kernel}); err != nil {
		return nil, err
	}
	for _, code := range history {
		if _, err := c.do(request{Side: side, Code: code}); err != nil {
			return nil, err
		}
	}
	return func() (time.Duration, error) {
		number := strconv.Itoa(rand.IntN(1e9))
		answer, err := c.do(request{Side: side, Code: strings.ReplaceAll(cell, "NUMBER", number)})
		if err == nil && !strings.Contains(answer.Text, number) {
			err = fmt.Errorf("%s printed %q, without %s", kernel, answer.Text, number)
		}
		return answer.Nanoseconds, err
	}, nil
}
