// Package released has only tests. They check that today's code keeps what each
// release promised to programs, and opens what each release left on disk.
//
// In testdata:
//
//   - 94028df and 6b876b9 hold what those releases made: a data folder (store.zip),
//     a backup, the tokens and receipts that the server handed out, the files that it
//     exported, and its routes, error codes and flags.
//   - ledgers holds ledger files of format 1, which between them have every type of event.
//   - scripts holds requests to the API, and answers holds what each request gets.
//
// The answers may change on purpose: run the tests with -update, and read the diff.
// No other file that is already in testdata is ever changed.
package released
