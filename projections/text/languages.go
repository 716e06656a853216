package text

import (
	"embed"
	"io/fs"
	"slices"
	"sync"

	"golang.org/x/text/language"
)

//go:embed languages/*.po
var catalogueFiles embed.FS

// Languages are catalogues to choose from. The first is English.
type Languages struct {
	catalogues []Catalogue
	matcher    language.Matcher
}

// OurLanguages returns English, and a language for each file in the folder languages.
var OurLanguages = sync.OnceValue(func() Languages {
	names, _ := fs.Glob(catalogueFiles, "languages/*.po") // the pattern is well formed
	catalogues := make([]Catalogue, len(names))
	for i, name := range names {
		file, _ := catalogueFiles.ReadFile(name) // it is in the program
		catalogues[i] = ReadCatalogue(file)
	}
	return NewLanguages(catalogues...)
})

// NewLanguages returns English and some other languages.
func NewLanguages(others ...Catalogue) Languages {
	catalogues := append([]Catalogue{{}}, others...)
	tags := make([]language.Tag, len(catalogues))
	for i, c := range catalogues {
		tags[i] = language.Make(c.Code())
	}
	return Languages{catalogues, language.NewMatcher(tags)}
}

// All returns the catalogues, with English first.
func (l Languages) All() []Catalogue { return slices.Clone(l.catalogues) }

// Codes returns the code of each language.
func (l Languages) Codes() (codes []string) {
	for _, c := range l.catalogues {
		codes = append(codes, c.Code())
	}
	return codes
}

// Find returns the catalogue with exactly this code. If there is none, it returns English and false.
func (l Languages) Find(code string) (Catalogue, bool) {
	for _, c := range l.catalogues {
		if c.Code() == code {
			return c, true
		}
	}
	return Catalogue{}, false
}

// Match returns the catalogue that suits an Accept-Language header best. If none suits, it returns English and false.
func (l Languages) Match(acceptLanguage string) (Catalogue, bool) {
	wanted, _, _ := language.ParseAcceptLanguage(acceptLanguage) // a malformed header asks for nothing
	if _, i, confidence := l.matcher.Match(wanted...); confidence >= language.High {
		return l.catalogues[i], true
	}
	return Catalogue{}, false
}
