package host

// A Drive is a USB stick, or any other disk but the system's own.
type Drive struct {
	Name      string // as the system's file manager shows it
	Path      string // its top folder
	Space     Space
	ReadOnly  bool
	Removable bool // the system says that it can be unplugged
}
