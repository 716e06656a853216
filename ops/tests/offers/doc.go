// Package offers tests that no page offers a command that would be refused. It
// finds the forms by crawling, so a new one is tried without being listed.
//
// The same crawl, in a made-up language, tests that a player meets no English outside the catalogue.
package offers
