package events

import "larpledger/rules/sop"

// ObstacleCreated adds something that characters can try, such as a lock. The obstacle's id is
// this event's seq. It counts as having been in the game from the start.
type ObstacleCreated struct {
	Name    string `json:"name"`
	Text    string `json:"text,omitzero"`
	Success string `json:"success,omitzero"` // shown only to a winner
	Tries   int    `json:"tries"`            // for each character

	Difficulty int `json:"difficulty,omitzero"` // Flip

	Attribute sop.Attribute `json:"attribute,omitzero"` // SOP, as are the next two
	Rating    int           `json:"rating,omitzero"`
	Damage    int           `json:"damage,omitzero"` // to a loser
}

// ObstacleWithdrawn takes an obstacle out of play.
type ObstacleWithdrawn struct {
	Obstacle Seq `json:"obstacle"`
}
