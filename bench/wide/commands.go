package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

func buildCommand(dir string) (string, error) {
	path := filepath.Join(dir, "emnb.exe")
	if out, err := exec.Command("go", "build", "-o", path, ".").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return path, nil
}

const classifier = "```go\n" + `data := show.Must(load.Corpus("data.csv", load.Options{}))` + "\n```\n```go\n" +
	"model := show.Must(naivebayes.Fit(data, naivebayes.Options{}))\n```\n```go\nmodel.Accuracy(data)\n```\n"

// timeCommands times each command once. On the tiny corpus an earlier run has filled the caches.
func timeCommands(emnb, dir string, c testCorpus, only *regexp.Regexp, record func(work, result string)) error {
	derivation, err := os.ReadFile("notebooks/06-fsnlp-counts.md")
	if err != nil {
		return err
	}
	for name, text := range map[string][]byte{"classifier.md": []byte(classifier), "06.md": derivation} {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o600); err != nil {
			return err
		}
	}
	commands, runs := []string{"corpus show data.csv", "run classifier.md"}, 1
	if c.size == tiny {
		commands, runs = append(commands, "--version", "convert 06.md 06.ipynb", "run 06.md", "book"), 2
		for _, format := range []string{"html", "md", "slides", "pdf"} {
			commands = append(commands, "export 06.md --to "+format)
		}
	}
	for _, line := range commands {
		for run := 1; run <= runs && only.MatchString(line); run++ {
			command := exec.Command(emnb, strings.Fields(line)...)
			command.Dir = dir
			start := time.Now()
			if out, err := command.CombinedOutput(); err != nil {
				return fmt.Errorf("emnb %s: %w\n%s", line, err, out)
			}
			if run == runs {
				record("emnb "+line, short(since(start)))
			}
		}
	}
	return nil
}
