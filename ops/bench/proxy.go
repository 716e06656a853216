package main

import (
	"math/rand/v2"
	"net"
	"time"
)

const (
	oneWayDelay = 150 * time.Millisecond
	cutOneIn    = 30
)

// startSlowProxy adds 300 ms to each round trip. If it is also bad, it cuts a connection within a round trip
// of one in thirty of the times that its phone sends something. So some requests are lost, and some answers.
func startSlowProxy(target string, bad bool) net.Listener {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	go func() {
		for {
			phone, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", target)
			if err != nil {
				phone.Close()
				continue
			}
			go delay(server, phone, func() {
				if bad && rand.IntN(cutOneIn) == 0 {
					time.AfterFunc(rand.N(2*oneWayDelay), func() {
						phone.Close()
						server.Close()
					})
				}
			})
			go delay(phone, server, func() {})
		}
	}()
	return listener
}

// delay passes on what it reads, and calls onRead each time.
func delay(to, from net.Conn, onRead func()) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 256)
	go func() {
		defer close(packets)
		for {
			data := make([]byte, 16<<10)
			n, err := from.Read(data)
			onRead()
			if packets <- (packet{data[:n], time.Now().Add(oneWayDelay)}); err != nil {
				return
			}
		}
	}()
	defer to.Close()
	for p := range packets {
		time.Sleep(time.Until(p.due))
		_, _ = to.Write(p.data) // a cut connection ends the reading too
	}
}
