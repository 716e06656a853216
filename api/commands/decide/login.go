package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules/plain"
)

const maxStaff = 1000

// AddStaff gives a GM or an auditor a login. A closed game takes it too, since auditors often join after the game.
type AddStaff struct {
	ID       string      `json:"id,omitzero" doc:"Made from the name if left out."`
	Name     string      `json:"name,omitzero" required:"true"`
	Role     events.Role `json:"role,omitzero" enum:"gm,auditor" required:"true"`
	Distinct bool        `json:"distinct,omitzero" doc:"Refuse, with 409 name_taken, if someone on the staff has this name already."`
	OpaqueID bool        `json:"-"` // as in [CreateCharacter]
}

// Terms implements [Command].
func (AddStaff) Terms() Terms {
	return Terms{Kind: "add_staff", Roles: sendersOf[*events.StaffAdded](), AfterClose: true}
}

func (c AddStaff) decide(t *turn) error {
	if err := cmp.Or(needName("name", &c.Name), needChoice("role", c.Role, events.GM, events.Auditor)); err != nil {
		return err
	}
	if len(t.Game.Staff()) >= maxStaff {
		return problem.Conflict("limit_reached", "The game has had %d staff, counting those who were dismissed, which is the most.", maxStaff)
	}
	if c.Distinct {
		if err := t.checkStaffNameFree(c.Name); err != nil {
			return err
		}
	}
	stem := c.Name
	if c.OpaqueID {
		stem = t.opaqueStem()
	}
	id, err := FreeID(c.ID, stem, string(c.Role), func(id string) bool {
		return t.Game.Member(id) != nil || id == string(events.Admin) || id == ByServer.ID
	})
	if err != nil {
		return err
	}
	t.begin(t.Now, &events.StaffAdded{Staff: id, Name: c.Name, Role: c.Role})
	return nil
}

// checkStaffNameFree refuses a name that a member of staff already has. Otherwise one person
// could get two logins, or two people could look like one in a review.
func (t *turn) checkStaffNameFree(name string) error {
	for _, m := range t.Game.Staff() {
		if !m.Dismissed && plain.Key(m.Name) == plain.Key(name) {
			return problem.Conflict("name_taken",
				"%s is on the staff already. Replace that login if it is lost; for someone else, add a surname.", text.Name(m.Name)).In("name")
		}
	}
	return nil
}

// DismissStaff ends the login of a GM or an auditor.
type DismissStaff struct {
	Staff string `json:"staff"`
}

// Terms implements [Command].
func (DismissStaff) Terms() Terms {
	return Terms{Kind: "dismiss_staff", Roles: sendersOf[*events.StaffDismissed](), AfterClose: true}
}

func (c DismissStaff) decide(t *turn) error {
	m, err := t.activeMember(c.Staff)
	if err != nil {
		return err
	}
	t.begin(t.Now, &events.StaffDismissed{Staff: m.Staff})
	return nil
}

// ReissueStaffLogin replaces the login of a GM or an auditor.
type ReissueStaffLogin struct {
	Staff string `json:"staff"`
}

// Terms implements [Command].
func (ReissueStaffLogin) Terms() Terms {
	return Terms{Kind: "staff_login", Roles: AdminOnly, AfterClose: true}
}

func (c ReissueStaffLogin) decide(t *turn) error {
	m, err := t.activeMember(c.Staff)
	if err != nil {
		return err
	}
	t.begin(t.Now, &events.LoginIssued{Staff: m.Staff})
	return nil
}

func (t *turn) activeMember(id string) (*projections.Member, error) {
	switch m := t.Game.Member(id); {
	case m == nil:
		return nil, problem.NotFound("There is no GM or auditor %.64q.", id)
	case m.Dismissed:
		return nil, problem.Conflict("dismissed", "%s has already been dismissed.", text.Name(m.Name))
	default:
		return m, nil
	}
}

// ReissueLogin replaces a character's token, typed code and PINs.
type ReissueLogin struct {
	Character string `json:"character"`
}

// Terms implements [Command].
func (ReissueLogin) Terms() Terms {
	return Terms{Kind: "login", Roles: sendersOf[*events.LoginIssued](), AfterClose: true}
}

func (c ReissueLogin) decide(t *turn) error {
	character, err := t.characterInPath(c.Character)
	if err != nil {
		return err
	}
	if err := t.checkHasLogin(character); err != nil {
		return err
	}
	t.begin(t.Now, &events.LoginIssued{Character: c.Character})
	return nil
}

// ShowLogins lets a GM see present logins again, to print them. It is recorded,
// because whoever has a login can act as that player.
type ShowLogins struct {
	Characters []string `json:"characters,omitzero" doc:"If left out, every character whose role is not cut."`
}

// Terms implements [Command].
func (ShowLogins) Terms() Terms {
	return Terms{Kind: "show_logins", Roles: sendersOf[*events.LoginsShown](), AfterClose: true}
}

func (c ShowLogins) decide(t *turn) error {
	ids, err := t.characters("characters", c.Characters)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := t.checkHasLogin(t.Game.Character(id)); err != nil {
			return problem.From(err).In("characters")
		}
	}
	if len(ids) == 0 {
		for _, character := range t.Game.Characters() {
			if !t.Game.Now().Retired(character) {
				ids = append(ids, character.ID)
			}
		}
	}
	if len(ids) > 0 {
		t.begin(t.Now, &events.LoginsShown{Characters: ids})
	}
	return nil
}
