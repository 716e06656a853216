package cluster

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
)

// A wire is a TCP proxy on loopback, which can be cut or tapped.
type wire struct {
	address string
	target  func() string
	tap     tap
	silent  atomic.Bool

	mu    sync.Mutex
	conns []net.Conn
}

// A tap is given each frame of the NATS client protocol, in both directions. It may pass the frame on, change it or drop it.
type tap func(frame []byte, to io.Writer)

func newWire(t *testing.T, target func() string, tap tap) *wire {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	w := &wire{address: listener.Addr().String(), target: target, tap: tap}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go w.join(near)
		}
	}()
	t.Cleanup(func() {
		listener.Close()
		w.hangUp()
	})
	return w
}

// cut loses all that is sent, and tells neither end.
func (w *wire) cut() { w.silent.Store(true) }

func (w *wire) mend() {
	if w.silent.Load() {
		w.hangUp() // the open connections have lost bytes
		w.silent.Store(false)
	}
}

func (w *wire) hangUp() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, conn := range w.conns {
		conn.Close()
	}
	w.conns = nil
}

func (w *wire) join(near net.Conn) {
	defer near.Close()
	target := w.target()
	if target == "" {
		return
	}
	far, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	w.mu.Lock()
	w.conns = append(w.conns, near, far)
	w.mu.Unlock()
	go w.carry(far, near)
	w.carry(near, far)
}

func (w *wire) carry(from, to net.Conn) {
	source, buffer := bufio.NewReader(from), make([]byte, 32<<10)
	for {
		var text []byte
		var err error
		if w.tap != nil {
			text, err = readFrame(source)
		} else {
			var n int
			n, err = source.Read(buffer)
			text = buffer[:n]
		}
		switch {
		case err != nil:
			if from.Close(); !w.silent.Load() {
				to.Close()
			}
			return
		case w.silent.Load():
		case w.tap != nil:
			w.tap(text, to)
		default:
			_, _ = to.Write(text) // the other direction notices a failure
		}
	}
}

// readFrame reads one line of the protocol. If the line ends in the size of a payload, it reads the payload too.
func readFrame(r *bufio.Reader) ([]byte, error) {
	line, err := r.ReadBytes('\n')
	words := bytes.Fields(line)
	if err != nil || len(words) == 0 || !bytes.HasSuffix(words[0], []byte("PUB")) && !bytes.HasSuffix(words[0], []byte("MSG")) {
		return line, err
	}
	size, err := strconv.Atoi(string(words[len(words)-1]))
	if err != nil {
		return nil, err
	}
	payload := make([]byte, size+len("\r\n"))
	_, err = io.ReadFull(r, payload)
	return append(line, payload...), err
}

func pass(frame []byte, to io.Writer) { _, _ = to.Write(frame) } // reading notices a failure
