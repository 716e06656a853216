// Package simulation is only tests. They play random games through the real
// commands and the real fold, and hold them to a naive model that works
// everything out from the first event each time. Run more games, or others, with
//
//	go test ./ops/tests/simulation -rapid.checks=5000 -rapid.seed=7
package simulation
