package lab

import (
	"os"
	"os/exec"
)

// become runs a program on this console, which gives it Ctrl-C too.
func become(path string, argv []string) error {
	program := exec.Command(path, argv[1:]...)
	program.Stdin, program.Stdout, program.Stderr = os.Stdin, os.Stdout, os.Stderr
	return program.Run()
}
