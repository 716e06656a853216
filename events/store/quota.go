package store

import (
	"context"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"larpledger/events/host"
)

// quotaEvery is how often a cluster is asked how much the account has stored.
const quotaEvery = 2 * time.Second

func (c *cluster) room() Room { return *c.quota.Load() }

// followQuota measures the account's room until ctx ends. While NATS does not answer, the last measurement stands.
func (c *cluster) followQuota(ctx context.Context, js jetstream.JetStream) {
	for ctx.Err() == nil {
		round, cancel := context.WithTimeout(ctx, quotaEvery)
		if account, err := js.AccountInfo(round); err == nil {
			limit, used := quotaOf(account, c.replicas)
			c.quota.Store(&Room{Space: host.Space{Total: limit, Free: max(limit-used, 0)}, Unlimited: limit == 0})
		}
		<-round.Done()
		cancel()
	}
}

// quotaOf returns how many bytes an account may store and has stored, for one replica.
// The limit is 0 if the account has none. NATS tells a client nothing else about its nodes' disks.
func quotaOf(account *jetstream.AccountInfo, replicas int) (limit, used int64) {
	// NATS counts every replica in the bytes used, and in an account's single limit. A tier's limit is for one replica.
	n := int64(replicas)
	if tier, tiered := account.Tiers["R"+strconv.Itoa(replicas)]; tiered {
		return max(tier.Limits.MaxStore, 0), int64(tier.Store) / n
	}
	return max(account.Limits.MaxStore, 0) / n, int64(account.Store) / n
}
