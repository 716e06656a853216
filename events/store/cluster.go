package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"larpledger/events/host"
)

const (
	// A request to a node that has just been lost is never answered, and an
	// election may take 9 s. So requests are given up quickly, and sent again.
	quickTimeout = time.Second
	slowTimeout  = 3 * time.Second // for requests that carry much data, or wait for disks
	retryPause   = 50 * time.Millisecond

	electionTimeout = 10 * time.Second
	notFoundTimeout = 9 * time.Second
	startTimeout    = 30 * time.Second

	// leaderLease is shorter than the 4 s of silence after which followers elect another leader.
	leaderLease = 3 * time.Second

	codeNotClustered jetstream.ErrorCode = 10074
)

var errNoLeader = errors.New("the stream has no leader that most of its replicas follow")

// cluster is the [backend] of a server that uses outside NATS servers. Other larpledger servers may be writing to them too.
type cluster struct {
	replicas int
	cancel   context.CancelFunc // ends watchQuorum and followQuota

	presentNodes atomic.Int32         // set by watchQuorum
	quota        atomic.Pointer[Room] // set by followQuota
}

func (*cluster) soleWriter() bool { return false }
func (c *cluster) stop()          { c.cancel() }

func (*cluster) announceCommit(l *Ledger, slot uint64) { l.notifyPeers(strconv.FormatUint(slot, 10)) }

// A cluster keeps no files on this server's disk.

func (*cluster) dataDir() string                                       { return "" }
func (*cluster) removeLeftovers(context.Context, string, string) error { return nil }

// connect joins the outside servers, which may still be starting, and opens the marks and the secrets there.
func (s *Store) connect(ctx context.Context, options Options) error {
	lifetime, cancel := context.WithCancel(context.Background())
	c := &cluster{replicas: s.replicas, cancel: cancel}
	c.presentNodes.Store(int32(s.replicas))
	c.quota.Store(new(Room))
	s.backend = c
	if err := checkURLs(options.URLs); err != nil {
		return err
	}
	err := s.retryAtStart(ctx, noNodeAnswered, func(context.Context) (err error) {
		s.ledgers, err = dial(options.URLs, clientOptions(options)...)
		return err
	})
	if err != nil {
		return fmt.Errorf("connecting to NATS: %w", err)
	}
	s.commits, s.feeds = s.ledgers, s.ledgers
	if got := s.ledgers.Conn().MaxPayload(); got < maxPayload {
		return fmt.Errorf("the NATS servers have a max_payload of %d bytes: set it to 8MB", got)
	}
	go c.watchQuorum(lifetime, s.ledgers.Conn(), s.log)
	err = s.retryAtStart(ctx, func(err error) bool { return !hasCode(err, codeNotClustered) }, func(ctx context.Context) (err error) {
		if s.marks, err = openBucketMarks(ctx, s); err != nil {
			return err
		}
		s.secrets, err = s.openSecretBucket(ctx)
		return err
	})
	if err != nil {
		return fmt.Errorf("NATS must have JetStream on, and as many nodes up as --replicas (%d): %w", s.replicas, err)
	}
	go c.followQuota(lifetime, s.ledgers)
	return nil
}

// checkURLs refuses a bad URL before the NATS client sees it, because the client's error would show the password.
func checkURLs(urls string) error {
	for i, text := range strings.Split(urls, ",") {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		if !strings.Contains(text, "://") {
			text = "nats://" + text
		}
		if u, err := url.Parse(text); err != nil || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
			return fmt.Errorf("NATS address number %d is not like nats://user:password@host:4222; in a password, write %% / ? # and a comma as %%25 %%2F %%3F %%23 and %%2C", i+1)
		}
	}
	return nil
}

func clientOptions(options Options) []nats.Option {
	log := options.Log
	all := []nats.Option{
		nats.NoEcho(),
		// A node that loses power closes no socket, and by default that takes minutes to notice.
		nats.PingInterval(quickTimeout), nats.MaxPingsOutstanding(2), nats.Timeout(slowTimeout),
		nats.ReconnectWait(250 * time.Millisecond), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectBufSize(-1), // buffer nothing while disconnected: the store sends again whatever matters
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				log.Warn("the connection to NATS is lost", "error", err)
			}
		}),
		nats.ReconnectHandler(func(conn *nats.Conn) { log.Info("connected to NATS again", "node", conn.ConnectedServerName()) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("nats", "error", err) }),
	}
	if options.CredsFile != "" {
		all = append(all, nats.UserCredentials(options.CredsFile))
	}
	if options.CAFile != "" {
		all = append(all, nats.RootCAs(options.CAFile))
	}
	if options.CertFile != "" {
		all = append(all, nats.ClientCert(options.CertFile, options.KeyFile))
	}
	return all
}

// noNodeAnswered reports whether connecting failed because no node answered, and not because a node refused us.
func noNodeAnswered(err error) bool {
	failure, ok := errors.AsType[*net.OpError](err)
	return errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF) || ok && (failure.Op == "dial" || failure.Timeout())
}

// retryAtStart repeats a step of starting while its error may be temporary.
func (s *Store) retryAtStart(ctx context.Context, temporary func(error) bool, step func(context.Context) error) error {
	logged := false
	return retry(ctx, startTimeout, slowTimeout, step, func(err error) bool {
		if temporary(err) && !logged {
			logged = true
			s.log.Info("waiting for NATS", "error", err)
		}
		return temporary(err)
	})
}

func (*cluster) retryThroughElection(ctx context.Context, timeout time.Duration, request func(context.Context) error) error {
	return retry(ctx, electionTimeout, timeout, request, func(err error) bool {
		return !errors.Is(err, ErrNotFound) && !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrDeleted)
	})
}

// retryNotFound waits out an election. A leader that has just been replaced may
// still answer, and it lacks whatever another server has stored since.
func (*cluster) retryNotFound(ctx context.Context, read func() error) error {
	for giveUp := time.Now().Add(notFoundTimeout); ; {
		if err := read(); !errors.Is(err, ErrNotFound) || time.Now().After(giveUp) {
			return err
		}
		if !host.Pause(ctx, 4*retryPause) {
			return ctx.Err()
		}
	}
}

// renewLease keeps a server that was cut off from committing to a new game that has its old game's id.
func (*cluster) renewLease(ctx context.Context, l *Ledger) error {
	if seen := l.seenAlive.Load(); seen != nil && time.Since(*seen) < lifeLease {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, quickTimeout)
	defer cancel()
	stream, err := l.store.ledgers.Stream(ctx, ledgerStream(l.game))
	return l.checkLife(ctx, stream, err)
}

// retry calls try, with a timeout for each call. It stops when try succeeds, when again returns false for try's error, or when total has passed.
func retry(ctx context.Context, total, timeout time.Duration, try func(context.Context) error, again func(error) bool) error {
	for giveUp := time.Now().Add(total); ; {
		trying, cancel := context.WithTimeout(ctx, timeout)
		err := try(trying)
		cancel()
		if err == nil || !again(err) || time.Now().After(giveUp) || !host.Pause(ctx, 4*retryPause) {
			return err
		}
	}
}

// streamFromLeader opens a stream, and fails unless the stream's state came from its present leader.
// A follower answers while there is no leader, and a leader that is cut off answers for up to 20 s
// more. Either may be behind, which would look as if the stream had lost its last messages.
func streamFromLeader(ctx context.Context, js jetstream.JetStream, name string) (jetstream.Stream, error) {
	stream, err := js.Stream(ctx, name)
	if err == nil && !hasFollowedLeader(stream.CachedInfo().Cluster) {
		return nil, errNoLeader
	}
	return stream, err
}

// hasFollowedLeader reports whether most of a stream's replicas have lately been in touch with their leader.
func hasFollowedLeader(group *jetstream.ClusterInfo) bool {
	if group == nil || len(group.Replicas) == 0 {
		return true
	}
	following := 1 // the leader is not among the replicas
	for _, replica := range group.Replicas {
		if replica.Active > 0 && replica.Active < leaderLease {
			following++
		}
	}
	return group.Leader != "" && following >= majority(len(group.Replicas)+1)
}

func majority(of int) int { return of/2 + 1 }

func hasCode(err error, code jetstream.ErrorCode) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && refusal.ErrorCode == code
}
