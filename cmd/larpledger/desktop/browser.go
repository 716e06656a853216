// Package desktop does what a program that was double-clicked needs of the
// laptop: it opens a browser, keeps the laptop awake, and draws in its terminal.
package desktop

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// failsWithin is how long to wait for a browser's command to fail. If the browser was not running
// yet, its command does not end until the user closes the browser.
const failsWithin = 2 * time.Second

// Browse opens a URL with the first command in BROWSER that works.
// If BROWSER is not set, it uses the user's default browser.
func Browse(url string) error {
	var failures []error
	for _, entry := range filepath.SplitList(os.Getenv("BROWSER")) {
		if strings.TrimSpace(entry) == "" {
			continue
		}
		err := detach(browserCommand(entry, url)...)
		if err == nil {
			return nil
		}
		failures = append(failures, err)
	}
	if len(failures) > 0 {
		return errors.Join(failures...)
	}
	return browseByDefault(url)
}

// browserCommand reads an entry of BROWSER: a program, or a command line in which %s may stand for the URL.
func browserCommand(entry, url string) []string {
	if _, err := exec.LookPath(entry); err == nil {
		return []string{entry, url} // a program's path may have spaces
	}
	words := strings.Fields(entry)
	i := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, "%s") })
	if i < 0 {
		return append(words, url)
	}
	words[i] = strings.ReplaceAll(words[i], "%s", url)
	return words
}

// detach starts a program that may outlive this one.
func detach(words ...string) error {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.SysProcAttr = ownProcessGroup()
	if err := cmd.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	select {
	case err := <-ended:
		if err != nil {
			return fmt.Errorf("%s: %w", words[0], err)
		}
	case <-time.After(failsWithin):
	}
	return nil
}
