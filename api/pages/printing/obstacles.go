package printing

import (
	"cmp"

	"larpledger/api/pages"
	"larpledger/projections/view"
)

// A sign is all that a printout knows of an obstacle, so that it cannot print the words that only a winner may read.
type sign struct {
	view.Sign
	Code, Link string
}

// showObstacles takes ?obstacle=ID, to print just one sign.
func showObstacles(r *pages.Request, at gameAddress) error {
	only := r.Fields.Seq("obstacle")
	all, err := pages.Report(r, func(v view.Viewer) (view.Page[view.Obstacle], error) {
		return v.Obstacles(view.Paging{Limit: view.NoLimit})
	})
	if err := cmp.Or(err, r.Fields.Err()); err != nil {
		return err
	}
	var signs []sign
	for _, o := range all.Items {
		if !o.Withdrawn && (only == 0 || only == o.ID) {
			signs = append(signs, sign{o.Sign, o.Code, at.Address + r.URL("code", o.Code)})
		}
	}
	return r.Render(obstaclesPage(r, at, signs))
}
