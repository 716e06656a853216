package problem

import "errors"

// OfStore turns a failure of the store into a problem. It returns nil and existing problems unchanged.
func OfStore(err error) error {
	if _, isProblem := errors.AsType[*Problem](err); isProblem || err == nil {
		return err
	}
	return Unavailable("store_unavailable", "The ledger's store is not answering. Try again, with the same key.").Because(err)
}
