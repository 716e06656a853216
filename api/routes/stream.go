package routes

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"time"

	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/projections/view"
)

const (
	streamType  = "text/event-stream"
	streamBatch = 256              // events in one write, which bounds what a slow phone holds
	heartbeat   = 20 * time.Second // keeps routers from dropping a quiet stream
)

type streamStart struct {
	InGame
	LastEventID optional[events.Seq] `header:"Last-Event-ID" doc:"Resume after this seq."`
	After       optional[events.Seq] `query:"after" doc:"Start after this seq. With neither this nor Last-Event-ID, the stream starts at the present."`
}

// stream sends events as they are stored. It keeps only a cursor, so a caller who falls behind uses no extra memory.
func stream(c *apiRequest, in *streamStart) error {
	changed := make(chan struct{}, 1)
	stop, err := c.caller.Watch(changed)
	if err != nil {
		return err
	}
	defer stop()
	cursor, err := in.cursor(c)
	if err != nil {
		return err
	}
	next := nextLines
	if c.caller.Author.Role == events.Player {
		next = nextViews
	}
	setType(c.Response().Header(), streamType)
	c.Response().Header().Set("X-Accel-Buffering", "no")
	keepalive := time.NewTicker(heartbeat)
	defer keepalive.Stop()
	for alive := push(c.Response(), []byte(": live\n\n")); alive; {
		var messages bytes.Buffer
		if cursor, err = next(c, cursor, &messages); err != nil {
			break // the status has been sent, so the caller learns of the error when it reconnects
		}
		if messages.Len() > 0 {
			c.caller.AwaitBackup()
			alive = push(c.Response(), messages.Bytes())
			keepalive.Reset(heartbeat)
			continue
		}
		select {
		case <-changed:
		case <-keepalive.C:
			alive = push(c.Response(), []byte(":\n\n"))
		case <-c.ctx.Done():
			alive = false
		}
	}
	return nil
}

// push sends messages at once, and reports whether the caller is still there. The listener drops a caller who stops reading.
func push(w http.ResponseWriter, messages []byte) bool {
	_, err := w.Write(messages)
	return err == nil && http.NewResponseController(w).Flush() == nil
}

func (in *streamStart) cursor(c *apiRequest) (events.Seq, error) {
	asked := cmp.Or(in.LastEventID.value, in.After.value)
	if asked != nil {
		// A restore may have left the ledger shorter than the caller remembers.
		_ = c.caller.Await(c.ctx, *asked)
	}
	return readView(c, in, func(v view.Viewer) (events.Seq, error) {
		head := v.Game().Head.Seq
		if asked == nil {
			return head, nil
		}
		return min(max(*asked, 0), head), nil
	})
}

// nextLines writes the ledger lines after a seq, for staff, and returns the seq of the last line that it wrote.
func nextLines(c *apiRequest, after events.Seq, messages *bytes.Buffer) (events.Seq, error) {
	seqs, err := engine.Read(c.caller, func(v view.Viewer) (view.Page[events.Seq], error) {
		return v.Seqs(view.EventFilter{}, view.Paging{After: after, Limit: streamBatch})
	})
	if err != nil {
		return after, err
	}
	lines, err := c.caller.Lines(c.ctx, seqs.Items)
	for _, line := range lines {
		fmt.Fprintf(messages, "id: %d\ndata: %s\n\n", line.Seq, line.Text)
		after = line.Seq
	}
	return after, err
}

// nextViews writes a player's views of the events after a seq, and returns the last seq that it looked at.
func nextViews(c *apiRequest, after events.Seq, messages *bytes.Buffer) (events.Seq, error) {
	visible, err := engine.Read(c.caller, func(v view.Viewer) (visible []view.Event, _ error) {
		visible, after = v.Events(after, streamBatch)
		return visible, nil
	})
	for _, event := range visible {
		fmt.Fprintf(messages, "id: %d\ndata: ", event.Seq)
		if err := writeJSONIn(languageOf(c), messages, event); err != nil {
			return after, err
		}
		messages.WriteByte('\n')
	}
	return after, err
}
