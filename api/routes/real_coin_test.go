package routes_test

import (
	"fmt"
	"net/http"
	"testing"

	"larpledger/ops/testkit"
	"larpledger/projections/report"
	"larpledger/projections/view"
)

func TestARealCoinGoesInFromPaper(t *testing.T) {
	s := sopStage(t)
	s.at(2)
	dispute := func(fields string, args ...any) string {
		return `{"character": "joey", "against": "sal", "question": "Was it locked?", ` + fmt.Sprintf(fields, args...) + `}`
	}
	d := testkit.As[view.Dispute](s.GM.Do(http.MethodPost, "/disputes", dispute(`"coin": "t", "slip": 41, "occurred_at": %q`, hours(1))))
	want(t, "the dispute", []any{*d.Coin, d.Source, d.Slip, d.OccurredAt, d.Backdated, d.State}, []any{"T", "table", 41, hours(1), true, "open"})
	s.sal.Get("/disputes/%d", d.ID).Want(http.StatusOK, "A real coin fell tails, so it goes the way of Sal")
	wantIn(t, s.Export(), `"type":"coin.reported"`)

	fairness := testkit.As[report.Fairness](s.GM.Get("/fairness"))
	want(t, "the server's coins and the table's", []int{fairness.Server.Coins.Count, fairness.Table.Coins.Count}, []int{0, 1})
	s.GM.Get("/export").Proves(s.GM.Fingerprint(), s.sal.Get("/characters/sal/record"))

	s.refuses(s.GM, "/disputes", dispute(`"coin": "H", "slip": 41`), 409, "slip_taken", "slip")
	s.refuses(s.GM, "/damage", `{"character": "joey", "amount": 1, "slip": 41}`, 409, "slip_taken", "slip")
	s.refuses(s.GM, "/disputes", dispute(`"coin": "edge"`), 422, "invalid_field", "coin")
	s.refuses(s.GM, "/disputes", dispute(`"coin": "H", "flip": true`), 422, "unknown_field", "flip")
	s.refuses(s.GM, "/disputes", dispute(`"flip": true, "occurred_at": %q`, hours(1)), 422, "unknown_field", "occurred_at")
	s.refuses(s.GM, "/disputes", dispute(`"coin": "H", "occurred_at": %q`, hours(3)), 422, "invalid_field", "occurred_at")
	s.refuses(s.joey, "/disputes", dispute(`"coin": "H"`), 403, "forbidden", "coin")

	hit := s.hurt("joey", 1)
	s.GM.Do(http.MethodPost, "/disputes", dispute(`"coin": "H", "target": %d`, hit)).Want(http.StatusCreated)
	s.refuses(s.GM, "/disputes", dispute(`"coin": "T", "target": %d`, hit), 409, "coin_flipped", "coin")
	s.refuses(s.joey, "/disputes", dispute(`"flip": true, "target": %d`, hit), 409, "coin_flipped", "flip")

	s.Admin.Post("/close", `{}`).Want(http.StatusCreated)
	s.refuses(s.GM, "/disputes", dispute(`"coin": "H"`), 409, "game_closed", "")
	s.GM.Do(http.MethodPost, "/disputes", dispute(`"coin": "H", "occurred_at": %q`, hours(1.5))).Want(http.StatusCreated)
}

func TestAFileOfSlipsTakesRealCoins(t *testing.T) {
	for _, ruleset := range []string{"sop", "flip"} {
		t.Run(ruleset, func(t *testing.T) {
			s := newStage(t, fmt.Sprintf(`{"id": "con", "name": "Con", "ruleset": %q, "timezone": "America/New_York"}`, ruleset))
			s.Cast(`{"name": "Joey"}`)
			s.Cast(`{"name": "Sal"}`)
			s.at(2)
			send := func(rows string) testkit.Answer {
				return s.GM.Do(http.MethodPost, "/imports/slips", "Slip,When,Actor,Opponent,Dispute,Coin,Winner,Yielded\n"+rows)
			}
			const pile = "41,Fri 19:00,Joey,#2,Was it locked?,heads,,no\n42,Fri 19:05,Sal,,Is it raining?,T,,\n"
			send(pile).Want(http.StatusCreated, `"created":2`, "A real coin fell heads, so it goes the way of Joey")
			head := s.Head()
			send(pile).Want(http.StatusCreated, `"unchanged":2`)
			for row, says := range map[string]string{
				"41,Fri 19:00,Joey,Sal,Was it locked?,T,,": "slip 41 is already in the ledger",
				"43,Fri 19:00,Joey,Sal,Why?,,,":            "the dispute has no coin",
				"43,Fri 19:00,Joey,Sal,Why?,H T,,":         "one coin, not 2",
				"43,Fri 19:00,,Sal,Why?,H,,":               "the dispute has no actor",
				"43,Fri 19:00,Joey,Joey,Why?,H,,":          `"column":"Opponent"`,
				"43,Fri 19:00,Joey,Sal,Why?,H,Sal,":        `"column":"Winner"`,
			} {
				send(row).Want(http.StatusUnprocessableEntity, says)
			}
			if ruleset == "sop" {
				send("43,Fri 19:00,Joey,Sal,,H,,").Want(http.StatusUnprocessableEntity, "only a dispute has a coin")
			}
			want(t, "the head", s.Head(), head)
			send("44,Fri 19:00,Sal,Joey,Locked or not?,T,,").Want(http.StatusCreated, "same minute, people and draw as slip 41")
		})
	}
}
