package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTableIsInStepWithLib(t *testing.T) {
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile("../symbols_generated.go"); !bytes.Equal(got, want) {
		t.Error("symbols_generated.go is out of date: run go generate ./kernel/interp")
	}
}
