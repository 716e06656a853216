package routes

import (
	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/projections/view"
)

type stampedObstacle struct {
	view.Obstacle
	view.Stamp
}

func (r *router) obstacles() {
	const tag = "Obstacles"
	command(r, route{tag, "create-obstacle", "/obstacles", "Make an obstacle", "A player tries it by sending its code as a contest's obstacle."},
		asSent[decide.CreateObstacle], answerObstacle)
	command(r, route{tag, "withdraw-obstacle", "/obstacles/{id}/withdraw", "Take an obstacle out of play", ""},
		func(in commandWithSeq, _ nothing) decide.WithdrawObstacle {
			return decide.WithdrawObstacle{Obstacle: in.ID}
		}, answerObstacle)
	read(r, route{tag, "list-obstacles", "/obstacles", "List the obstacles, with their codes", ""}, decide.Staff,
		func(v view.Viewer, in wholeList) (view.Page[view.Obstacle], error) {
			return v.Obstacles(in.paging())
		})
}

func answerObstacle[C decide.Command](v view.Viewer, done engine.Done, _ C) (stampedObstacle, error) {
	entry, err := v.Entry(done.Entry)
	if err != nil {
		return stampedObstacle{}, err
	}
	obstacle, err := v.Obstacle(entry.Obstacle.ID)
	return stampedObstacle{Obstacle: obstacle}, err
}
