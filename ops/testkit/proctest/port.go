package proctest

import (
	"fmt"
	"net"
	"os"
	"sync/atomic"
	"testing"
)

var portsTaken atomic.Int32

// TakePort listens on loopback until the test ends, for a program that cannot be told to pick its own
// port. The port is below the range that the system hands out, so no other test is given it by chance.
func TakePort(tb testing.TB) net.Listener {
	tb.Helper()
	const first, count, each = 20_000, 10_000, 100
	for range each {
		port := first + (each*os.Getpid()+int(portsTaken.Add(1)))%count
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			tb.Cleanup(func() { listener.Close() })
			return listener
		}
	}
	tb.Fatal("no port is free")
	return nil
}
