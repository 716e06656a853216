package launch

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strconv"
	"time"

	"larpledger/api/venue"
	"larpledger/projections/view"
)

// portsToTry is how many ports a launch may use, from the one that it is given.
const portsToTry = 20

// startOnFreePort starts on the port that an open game's slips have, if it can, and else on the first that is free.
func startOnFreePort(ctx context.Context, options Options) (*node, error) {
	host, first, err := net.SplitHostPort(options.Listen)
	number, notNumber := strconv.Atoi(first)
	if err != nil || notNumber != nil || number == 0 {
		return start(ctx, options, time.Now)
	}
	var ports []string
	for i := range portsToTry {
		ports = append(ports, strconv.Itoa(number+i))
	}
	free := func(port string) bool { return isFree(host, port) }
	startOn := func(port string) (*node, error) {
		options.Listen = net.JoinHostPort(host, port)
		return start(ctx, options, time.Now)
	}
	port := ports[max(slices.IndexFunc(ports, free), 0)] // with none free, the first says why
	n, err := startOn(port)
	if err != nil {
		return nil, err
	}
	// Only the open store can tell what was printed.
	if printed := n.printedPort(ctx); printed != port && slices.Contains(ports, printed) && free(printed) {
		n.close()
		return startOn(printed)
	}
	if port != first {
		fmt.Fprintf(options.Out, "Port %s is taken, so larpledger uses %s.\n", first, port)
	}
	return n, nil
}

// isFree reports whether no other program has a port. Windows and macOS would give
// us every address but one that is taken, and the browser would reach that other program.
func isFree(host, port string) bool {
	if host == "" && (!canListen("tcp4", "127.0.0.1", port) || !canListen("tcp4", host, port)) {
		return false
	}
	return canListen("tcp", host, port)
}

func canListen(network, host, port string) bool {
	listener, err := net.Listen(network, net.JoinHostPort(host, port))
	return err == nil && listener.Close() == nil
}

// printedPort returns the port on the slips of the newest open game that has some, or "".
func (n *node) printedPort(ctx context.Context) string {
	games, _ := n.Engine.Games(ctx, n.Engine.AdminToken) // then any port will do
	for _, game := range slices.Backward(games) {
		if printed, err := venue.Recall(ctx, n.Engine.Store, game.ID); err == nil && printed.Address != "" && game.State != view.Closed {
			return printed.Port()
		}
	}
	return ""
}
