package store

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"larpledger/events"
)

// A Feed is a game's second stream. It has one message for each event, numbered with the
// event's own seq, on the subject larp.<game>.<type>. A feed can always be rebuilt from the ledger.
type Feed struct {
	store *Store
	game  string
}

// A Line is one event as stored, without its line end.
type Line struct {
	Seq  events.Seq
	Type events.Type
	Text []byte
}

// Feed returns a game's feed.
func (s *Store) Feed(game string) Feed { return Feed{s, game} }

func (f Feed) name() string { return "larp_feed_" + f.game }

// Last returns the feed's last line, or a zero Line if the feed is empty. A feed that
// is missing, or has lost any message, is first made again, empty.
func (f Feed) Last(ctx context.Context) (Line, error) {
	stream, err := streamFromLeader(ctx, f.store.feeds, f.name())
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return Line{}, f.create(ctx)
	}
	if err != nil {
		return Line{}, fmt.Errorf("opening the feed of %s: %w", f.game, err)
	}
	state := stream.CachedInfo().State
	if state.LastSeq == 0 {
		return Line{}, nil
	}
	last, err := stream.GetMsg(ctx, state.LastSeq)
	if state.Msgs != state.LastSeq || errors.Is(err, jetstream.ErrMsgNotFound) {
		return Line{}, f.Rebuild(ctx, events.Seq(state.LastSeq))
	}
	if err != nil {
		return Line{}, fmt.Errorf("reading the feed of %s: %w", f.game, err)
	}
	return Line{Seq: events.Seq(last.Sequence), Text: last.Data}, nil
}

// Text returns the feed's message at a seq.
func (f Feed) Text(ctx context.Context, seq events.Seq) ([]byte, error) {
	stream, err := f.store.feeds.Stream(ctx, f.name())
	if err != nil {
		return nil, fmt.Errorf("opening the feed of %s: %w", f.game, err)
	}
	m, err := stream.GetMsg(ctx, uint64(seq))
	if err != nil {
		return nil, fmt.Errorf("reading the feed of %s: %w", f.game, err)
	}
	return m.Data, nil
}

func (f Feed) create(ctx context.Context) error {
	config := jetstream.StreamConfig{Name: f.name(), Subjects: []string{"larp." + f.game + ".>"}, Replicas: f.store.replicas, Duplicates: noDuplicateWindow}
	if f.store.replicas == 1 {
		config.PersistMode = jetstream.AsyncPersistMode // a sync for each event would slow the ledger's own syncs
	}
	if _, err := f.store.feeds.CreateStream(ctx, config); err != nil {
		return fmt.Errorf("making the feed of %s: %w", f.game, err)
	}
	return nil
}

// Extend adds the lines that come next. NATS accepts each line only at its own seq, so only the first
// and the last line wait for an acknowledgement. The first shows that the feed ended where
// we thought, and the last shows that all the lines between them arrived.
func (f Feed) Extend(ctx context.Context, lines []Line) error {
	m := nats.NewMsg("")
	for i, line := range lines {
		m.Subject, m.Data = "larp."+f.game+"."+string(line.Type), line.Text
		m.Header.Set(jetstream.ExpectedLastSeqHeader, strconv.FormatInt(int64(line.Seq-1), 10))
		var err error
		if i > 0 && i < len(lines)-1 {
			err = f.store.feeds.Conn().PublishMsg(m)
		} else {
			_, err = f.store.feeds.PublishMsg(ctx, m)
		}
		if err != nil {
			return fmt.Errorf("extending the feed of %s: %w", f.game, err)
		}
	}
	return nil
}
