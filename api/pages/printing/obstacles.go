package printing

import (
	"cmp"

	"larpledger/api/pages"
	"larpledger/projections/view"
)

var obstaclesPage = pages.NewPage[signs](kit, "obstacles")

type signs struct {
	At    gameAddress
	Signs []sign
}

// A sign is all that a printout is told of an obstacle, so that it cannot print a winner's words.
type sign struct {
	view.Sign
	Code, Link string
}

// showObstacles takes ?obstacle=ID, for one alone.
func showObstacles(r *pages.Request, at gameAddress) error {
	return obstaclesPage.Show(func(r *pages.Request, v view.Viewer) (signs, error) {
		all, err := v.Obstacles(view.Paging{Limit: view.NoLimit})
		s, only := signs{At: at}, r.Fields.Seq("obstacle")
		for _, o := range all.Items {
			if !o.Withdrawn && (only == 0 || only == o.ID) {
				s.Signs = append(s.Signs, sign{o.Sign, o.Code, at.Address + r.URL("code", o.Code)})
			}
		}
		return s, cmp.Or(err, r.Fields.Err())
	})(r)
}
