package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// Each release's calls.txt lists the commands, flags and variables that it took.
func TestNoCommandOrFlagIsLost(t *testing.T) {
	lists, _ := filepath.Glob(releasedData + "/*/calls.txt") // the pattern is well formed
	if len(lists) == 0 {
		t.Fatal("no release has a calls.txt")
	}
	present := calls("larpledger", newParser(t.Context()).Model.Node)
	for _, list := range lists {
		released, err := os.ReadFile(list)
		if err != nil {
			t.Fatal(err)
		}
		for call := range strings.SplitSeq(strings.TrimSpace(string(released)), "\n") {
			if !slices.Contains(present, call) {
				t.Errorf("this line of %s no longer works: %s", list, call)
			}
		}
	}
}

// calls lists a command with its required arguments, then each of its flags and environment variables,
// and then does the same for its subcommands.
func calls(command string, node *kong.Node) (all []string) {
	needs := command
	for _, argument := range node.Positional {
		if argument.Required {
			needs += " <" + argument.Name + ">"
		}
	}
	for _, flag := range node.Flags {
		if all = append(all, command+" --"+flag.Name); flag.Required {
			needs += " --" + flag.Name + "=…"
		}
		if flag.Short != 0 {
			all = append(all, fmt.Sprintf("%s -%c", command, flag.Short))
		}
		for _, variable := range flag.Envs {
			all = append(all, fmt.Sprintf("%s --%s is $%s", command, flag.Name, variable))
		}
	}
	all = append(all, needs)
	for _, child := range node.Children {
		all = append(all, calls(command+" "+child.Name, child)...)
	}
	return all
}
