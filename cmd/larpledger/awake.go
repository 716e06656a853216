package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"larpledger/api/engine"
	"larpledger/cmd/larpledger/desktop"
	"larpledger/events/host"
	"larpledger/projections/view"
)

const (
	watchGamesEvery   = 2 * time.Second
	watchBatteryEvery = 10 * time.Second
)

// keepAwake keeps the laptop from sleeping whenever a game is open, and has staff warned while it is on battery, until ctx ends.
func (s *instance) keepAwake(ctx context.Context) {
	go s.watchBattery(ctx)
	for s.awaitGames(ctx, true) {
		open, release := context.WithCancel(ctx)
		go func() {
			defer release()
			s.awaitGames(open, false)
		}()
		if err := desktop.KeepAwake(open); err != nil {
			release()
			fmt.Printf("\nThis laptop cannot be kept awake (%v).\nWhile it sleeps nobody can play, so turn off sleep in its settings.\n", err)
			return
		}
	}
}

func (s *instance) watchBattery(ctx context.Context) {
	for ctx.Err() == nil {
		s.Engine.OnBattery.Store(host.OnBattery())
		host.Pause(ctx, watchBatteryEvery)
	}
}

// awaitGames waits until some game is open or, if open is false, until none is.
// It reports false if ctx ends first.
func (s *instance) awaitGames(ctx context.Context, open bool) bool {
	isOpen := func(game engine.Listing) bool { return game.State != view.Closed && game.State != engine.SetAside }
	for ctx.Err() == nil {
		if games, err := s.Engine.Games(ctx, s.Engine.AdminToken); err == nil && slices.ContainsFunc(games, isOpen) == open {
			return true
		}
		host.Pause(ctx, watchGamesEvery)
	}
	return false
}
