package pages

import (
	"bytes"
	"html/template"
	"reflect"
)

func (own *renderer) reuse(partial string, data reflect.Value) (template.HTML, error) {
	var made bytes.Buffer
	err := own.templates.ExecuteTemplate(&made, partial, data)
	return template.HTML(made.String()), err
}
