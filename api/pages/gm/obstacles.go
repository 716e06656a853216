package gm

import (
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

func obstacleRoutes(route pages.Router) {
	route.GET("/g/:game/obstacles", pages.Show(gatherObstacles, obstaclesPage))
	route.POST("/g/:game/obstacles", sendAndStay(readObstacle))
	route.POST("/g/:game/obstacles/:id/withdraw", sendAndStay(func(f form) decide.Command {
		return decide.WithdrawObstacle{Obstacle: f.r.ParamSeq("id")}
	}))
	route.GET("/g/:game/code/:code", followCode)
}

// gatherObstacles returns the newest first, so that a new obstacle appears beside the form.
func gatherObstacles(_ *pages.Request, v view.Viewer) ([]view.Obstacle, error) {
	all, err := v.Obstacles(everything)
	slices.Reverse(all.Items)
	return all.Items, err
}

func readObstacle(f form) decide.Command {
	return decide.CreateObstacle{
		Name: f.Text("name"), Text: f.Text("text"), Success: f.Text("success"), Tries: f.Number("tries"),
		Difficulty: f.Number("difficulty"), Attribute: sop.Attribute(f.Text("attribute")), Rating: f.Number("rating"), Damage: f.Number("damage"),
	}
}

// followCode is where a GM's camera leads from an obstacle, or from a secret badge.
func followCode(r *pages.Request) error {
	switch found, err := pages.Read(r, func(v view.Viewer) (view.ScanResult, error) { return v.Scan(r.Param("code")) }); {
	case err != nil:
		return err
	case found.Wearer != nil:
		return r.Redirect(r.URL("cast", found.Wearer.ID))
	default:
		return r.Redirect(r.URL("entries", found.Obstacle.ID))
	}
}
