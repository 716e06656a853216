// Package offers tests that no page offers a command that would be refused. It
// finds the forms by crawling, so a new one is tried without being listed.
package offers
