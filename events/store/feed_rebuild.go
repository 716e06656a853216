package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"

	"larpledger/events"
)

// Rebuild empties a feed whose messages were right up to the seq sound. A stream cannot use a seq
// twice, so the stream is deleted and made again. So are its durable consumers: each
// goes on after the last right message that it had acknowledged.
func (f Feed) Rebuild(ctx context.Context, sound events.Seq) error {
	durables, err := f.durables(ctx)
	if err == nil {
		err = f.store.feeds.DeleteStream(ctx, f.name())
	}
	if err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
		return fmt.Errorf("emptying the feed of %s: %w", f.game, err)
	}
	if err := f.create(ctx); err != nil {
		return err
	}
	for _, consumer := range durables {
		if err := f.resume(ctx, consumer.Config, min(consumer.AckFloor.Stream, uint64(sound))+1); err != nil {
			f.store.log.Warn("a consumer of a rebuilt feed must be made again", "game", f.game, "consumer", consumer.Name, "error", err)
		}
	}
	return nil
}

func (f Feed) durables(ctx context.Context) (durables []*jetstream.ConsumerInfo, err error) {
	stream, err := f.store.feeds.Stream(ctx, f.name())
	if err != nil {
		return nil, err
	}
	consumers := stream.ListConsumers(ctx)
	for consumer := range consumers.Info() {
		if consumer.Config.Durable != "" {
			durables = append(durables, consumer)
		}
	}
	return durables, consumers.Err()
}

// resume makes a consumer whose first message has the seq next. NATS will not move a consumer that is set to
// start at the feed's end. Such a consumer is removed, or it would be sent the whole game again.
func (f Feed) resume(ctx context.Context, config jetstream.ConsumerConfig, next uint64) error {
	stream, err := f.store.feeds.Stream(ctx, f.name())
	if err != nil {
		return err
	}
	if config.DeliverSubject == "" {
		_, err = stream.CreateConsumer(ctx, config)
	} else {
		_, err = stream.CreatePushConsumer(ctx, config)
	}
	if err != nil {
		return err
	}
	if _, err := stream.ResetConsumerToSequence(ctx, config.Durable, max(next, config.OptStartSeq)); err != nil {
		return errors.Join(err, stream.DeleteConsumer(ctx, config.Durable))
	}
	return nil
}
