package gm

import (
	"larpledger/api/commands/decide"
	"larpledger/rules/sop"
)

func readIssuePower(f form) decide.Command {
	return decide.IssuePower{Character: f.r.Param("id"), PowerCard: decide.PowerCard{
		Name: f.Text("name"), Color: sop.Color(f.Text("color")), Text: f.Text("text"),
		Wins: f.Bool("wins"), Heals: f.Int("heals"), Conceals: f.Bool("conceals"),
		Uses: f.Number("uses"), Bonus: f.Int("bonus"), Absorbs: f.Int("absorbs"), Item: f.Bool("item"),
	}}
}

func readUsePower(f form) decide.Command {
	return decide.UsePower{Character: f.r.Param("id"), Power: f.r.ParamSeq("power"), ShownTo: f.characters("shown_to")}
}

func readGivePower(f form) decide.Command {
	return decide.GivePower{Power: f.r.ParamSeq("power"), Gift: decide.Gift{From: f.r.Param("id"), To: f.character("to")}}
}

func readWithdrawPower(f form) decide.Command {
	return decide.WithdrawPower{Power: f.r.ParamSeq("power")}
}
