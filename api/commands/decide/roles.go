package decide

import (
	"slices"
	"strings"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/gate"
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

// Roles lists who may do something. The admin always may.
type Roles []events.Role

// The roles for requests that are not commands. A command takes its roles from the kind of event that it records.
var (
	AdminOnly = Roles{}
	Staff     = Roles(slices.DeleteFunc(slices.Clone(gate.Staff), func(role events.Role) bool { return role == events.Admin }))
	Anyone    = slices.Concat(Staff, Roles{events.Player})
)

// kindOf returns the kind of the events whose data is a D.
func kindOf[D events.Data]() *projections.Kind {
	var data D
	return projections.KindOf(data)
}

func sendersOf[D events.Data]() Roles { return kindOf[D]().Senders }

// Permit returns a problem unless r lets a role through.
func (r Roles) Permit(role events.Role) error {
	if role == events.Admin || slices.Contains(r, role) {
		return nil
	}
	var allowed []text.Text
	for _, role := range r.withAdmin() {
		allowed = append(allowed, text.ARole(role))
	}
	return problem.Forbidden("Only %s can do this, and you are logged in as %s.", orList(allowed), text.ARole(role))
}

func (r Roles) withAdmin() []events.Role { return append([]events.Role{events.Admin}, r...) }

// String lists the roles as the API spells them.
func (r Roles) String() string {
	var names []string
	for _, role := range r.withAdmin() {
		names = append(names, string(role))
	}
	return strings.Join(names, ", ")
}
