// Package released has only tests. They hold the product to what its first
// release, 94028df, showed to programs and left on disk.
//
// The answers in testdata/answers may change on purpose: run the tests with
// -update, and read the diff. Nothing else in testdata is ever made again.
package released
