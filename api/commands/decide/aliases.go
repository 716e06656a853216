package decide

// The pages name these types.
type (
	// Number is the type of a slip's number.
	Number = int
	// IDs is a list of characters' ids.
	IDs = []string
)
