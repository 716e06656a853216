package decide

import "larpledger/rules/sop"

// NewAttributeID returns the id that an extra attribute gets from its name.
func NewAttributeID(name string, taken func(sop.Attribute) bool) sop.Attribute {
	id, _ := nextID(idStem(name, "attribute"), 0, func(id string) bool { return taken(sop.Attribute(id)) })
	return sop.Attribute(id)
}
