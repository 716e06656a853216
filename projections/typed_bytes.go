package projections

import "larpledger/events"

// TypedBytes returns the size of the free text in an event.
func TypedBytes(data events.Data) (size int) {
	for _, text := range KindOf(data).behaviour.textsOf(data) {
		size += len(*text.words)
	}
	return size
}
