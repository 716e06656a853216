package store

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// These accounts in embeddedAccounts each have a user with the same name. The names are folders on disk, so they must not change.
const (
	ledgersAccount = "ledgers"
	feedsAccount   = "feeds"
)

// The embedded server has three accounts. The feeds are apart from the ledgers, because NATS
// cannot limit a user to the streams whose names have a prefix. The feeds' readers are apart from
// the feeds, because NATS checks no permission on a reply subject: a reader in the feeds' account could
// have an answer sent into a feed.
const embeddedAccounts = `accounts {
	ledgers { jetstream: enabled, users: [{user: ledgers}] }
	feeds {
		jetstream: enabled
		users: [{user: feeds}]
		exports: [
			{stream: "larp.>"}, {stream: "_INBOX.>"}
			{service: "$JS.API.>", response_type: stream, response_threshold: "1h"}
			{service: "$JS.ACK.>"}, {service: "$JS.FC.>"}
		]
	}
	readers {
		users: [{user: feed, permissions: {
			subscribe: ["larp.>", "_INBOX.>"]
			publish: [
				"$JS.API.INFO", "$JS.API.STREAM.NAMES", "$JS.API.STREAM.LIST", "$JS.API.STREAM.INFO.*",
				"$JS.API.STREAM.MSG.GET.*", "$JS.API.CONSUMER.>", "$JS.ACK.>", "$JS.FC.>"
			]
		}}]
		imports: [
			{stream: {account: feeds, subject: "larp.>"}}, {stream: {account: feeds, subject: "_INBOX.>"}}
			{service: {account: feeds, subject: "$JS.API.>"}}
			{service: {account: feeds, subject: "$JS.ACK.>"}}, {service: {account: feeds, subject: "$JS.FC.>"}}
		]
	}
}`

func (e *embedded) start(options Options, password string) error {
	settings, err := serverSettings(options, password)
	if err != nil {
		return err
	}
	if e.server, err = server.NewServer(settings); err != nil {
		return err
	}
	log := &serverLog{log: options.Log}
	e.server.SetLogger(log, false, false)
	e.server.Start() // returns once the streams are recovered
	for !e.server.ReadyForConnections(50 * time.Millisecond) {
		if log.fatal.Load() != nil || !e.server.Running() {
			break
		}
	}
	if fatal := log.fatal.Load(); fatal != nil {
		return errors.New(*fatal)
	}
	return nil
}

func serverSettings(options Options, password string) (*server.Options, error) {
	settings := new(server.Options)
	if err := settings.ProcessConfigString(embeddedAccounts); err != nil {
		return nil, err
	}
	settings.ServerName, settings.NoSigs, settings.MaxPayload = "larpledger", true, maxPayload
	settings.JetStream, settings.StoreDir = true, options.Dir
	settings.SyncAlways = true // by default NATS acknowledges a message before the message is on disk
	// By default the limit is set once, from what is free at the start, so freeing space later would not help.
	settings.JetStreamMaxStore = 1 << 60
	settings.DontListen = options.FeedListen == ""
	for _, user := range settings.Users {
		user.Password = password
		if user.Username == "feed" && options.FeedPassword != "" {
			user.Password = options.FeedPassword
		}
	}
	if settings.DontListen {
		return settings, nil
	}
	host, port, err := net.SplitHostPort(options.FeedListen)
	if settings.Host = host; err == nil {
		settings.Port, err = strconv.Atoi(port)
	}
	if err != nil {
		return nil, fmt.Errorf("%q is not an address like :4222", options.FeedListen)
	}
	return settings, nil
}

// serverLog passes on what the embedded server says when something is wrong.
type serverLog struct {
	log   *slog.Logger
	fatal atomic.Pointer[string]
}

func (l *serverLog) Noticef(string, ...any) {}
func (l *serverLog) Debugf(string, ...any)  {}
func (l *serverLog) Tracef(string, ...any)  {}

func (l *serverLog) Warnf(format string, args ...any) {
	l.log.Debug("nats", "warning", fmt.Sprintf(format, args...))
}

func (l *serverLog) Errorf(format string, args ...any) {
	l.log.Error("nats", "error", fmt.Sprintf(format, args...))
}

func (l *serverLog) Fatalf(format string, args ...any) {
	l.fatal.CompareAndSwap(nil, new(fmt.Sprintf(format, args...)))
}
