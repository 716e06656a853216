package routes

import (
	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/projections/view"
)

type (
	staffList struct {
		InGame
		Paged
	}
	staffLogin struct {
		view.Member
		Token string `json:"token"`
	}
)

func (r *router) staff() {
	const tag = "Staff"
	read(r, route{tag, "list-staff", "/staff", "List the GMs and auditors", ""}, decide.Staff,
		func(v view.Viewer, in staffList) (view.Page[view.Member], error) {
			staff, err := v.Staff()
			return pageOfAll(staff, in.Paged), err
		})
	command(r, route{tag, "add-staff", "/staff", "Add a GM or an auditor", ""}, asSent[decide.AddStaff], answerStaffLogin)
	command(r, route{tag, "reissue-staff-login", "/staff/{id}/login", "Replace the login of a GM or an auditor", ""},
		func(in commandWithID, _ nothing) decide.ReissueStaffLogin {
			return decide.ReissueStaffLogin{Staff: in.ID}
		}, answerStaffLogin)
	command(r, route{tag, "dismiss-staff", "/staff/{id}/dismiss", "End the login of a GM or an auditor", ""},
		func(in commandWithID, _ nothing) decide.DismissStaff { return decide.DismissStaff{Staff: in.ID} },
		func(v view.Viewer, _ engine.Done, c decide.DismissStaff) (view.Member, error) {
			return v.Member(c.Staff)
		})
}

func answerStaffLogin[C decide.Command](v view.Viewer, done engine.Done, _ C) (staffLogin, error) {
	login := done.Logins()[0]
	member, err := v.Member(login.Staff)
	return staffLogin{member, login.Token}, err
}
