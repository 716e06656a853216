package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// releasedCalls lists what the first release, 94028df, could be called with. It is never made again.
const releasedCalls = "../../ops/tests/released/testdata/94028df/calls.txt"

func TestNoCommandOrFlagIsLost(t *testing.T) {
	released, err := os.ReadFile(releasedCalls)
	if err != nil {
		t.Fatal(err)
	}
	present := calls("larpledger", newParser(t.Context()).Model.Node)
	for call := range strings.SplitSeq(strings.TrimSpace(string(released)), "\n") {
		if !slices.Contains(present, call) {
			t.Errorf("this was released, and is lost: %s", call)
		}
	}
}

// calls lists a command with all that it needs, each of its flags and variables, and the same of its subcommands.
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
