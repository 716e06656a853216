package gm

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"larpledger/api/commands/spreadsheet"
	"larpledger/api/pages"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// groupButtons go below a field that lists characters. Each adds a group's living members to the field. A game with no groups has none.
func groupButtons(r *pages.Request, field string) templ.Component {
	return buttonsForMembers(r, field, func(m view.GroupMember) bool { return !m.Dead })
}

// groupButtonsWithDead are [groupButtons] for words that the players of the dead must read too.
func groupButtonsWithDead(r *pages.Request, field string) templ.Component {
	return buttonsForMembers(r, field, func(view.GroupMember) bool { return true })
}

func buttonsForMembers(r *pages.Request, field string, wanted func(view.GroupMember) bool) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		groups, err := pages.Read(r, func(v view.Viewer) ([]view.CastGroup, error) { return v.CastGroups(), nil })
		for i := range groups {
			groups[i].Members = keep(groups[i].Members, wanted)
		}
		if groups = slices.DeleteFunc(groups, func(g view.CastGroup) bool { return len(g.Members) == 0 }); len(groups) == 0 {
			return err
		}
		return groupChips(field, groups).Render(ctx, w)
	})
}

func badgesOf(g view.CastGroup) string {
	badges := make([]string, len(g.Members))
	for i, m := range g.Members {
		badges[i] = strconv.Itoa(m.Badge)
	}
	return strings.Join(badges, " ")
}

// membersOf names as many of a group as a GM would read.
func membersOf(g view.CastGroup) string {
	const most = 20
	names := make([]string, min(len(g.Members), most))
	for i, m := range g.Members[:len(names)] {
		names[i] = text.Isolate(m.Name) + " (" + strconv.Itoa(m.Badge) + ")"
	}
	return strings.Join(names, ", ") + pages.If(len(g.Members) > most, fmt.Sprintf(", and %d more", len(g.Members)-most))
}

// groups reads a list in the roster's notation, or nil if the form has none.
func (f form) groups() []string {
	if !f.Has("groups") {
		return nil
	}
	groups, err := spreadsheet.ParseGroups(f.Text("groups"))
	if err != nil {
		f.Fail(problem.Invalid("groups", "cannot be read: %v", err))
	}
	return groups
}

// groupsToEdit leaves out struck names, as saving the field does.
func groupsToEdit(groups []string) string {
	return spreadsheet.FormatGroups(slices.DeleteFunc(slices.Clone(groups), func(name string) bool { return name == projections.Struck }))
}
