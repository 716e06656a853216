package pages

import (
	"fmt"

	"github.com/a-h/templ"
)

// Optional returns an attribute to spread into a tag, or none if its value is "" or 0.
func Optional[T ~string | ~int | ~int64](name string, value T) templ.OrderedAttributes {
	var none T
	if value == none {
		return nil
	}
	return templ.OrderedAttributes{{Key: name, Value: fmt.Sprint(value)}}
}

// Current returns aria-current for the link that is the present choice. kind is "page" or "true".
func Current(current bool, kind string) templ.OrderedAttributes {
	return Optional("aria-current", If(current, kind))
}

// ValueOf returns what a field shows for a value that may be missing.
func ValueOf[T ~string | ~int | ~int64](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}
