package routes

import (
	"strings"

	"github.com/labstack/echo/v4"

	"larpledger/projections/problem"
	"larpledger/projections/text"
)

const languageKey = "language"

// findLanguage notes the language that a request to the API asks for. Only the answer depends on it, so it is no part of a command.
func findLanguage(languages text.Languages) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if r := c.Request(); strings.HasPrefix(r.URL.Path, prefix) {
				language, _ := languages.Match(r.Header.Get("Accept-Language"))
				c.Set(languageKey, language)
				c.Response().Header().Add("Vary", "Accept-Language")
			}
			return next(c)
		}
	}
}

// languageOf returns the language of a request's answer, which is English unless the request asks for another of ours.
func languageOf(c echo.Context) text.Catalogue {
	language, _ := c.Get(languageKey).(text.Catalogue)
	return language
}

// translated returns a refusal in the language of a request's answer.
func translated(c echo.Context, p *problem.Problem) *problem.Problem {
	return p.Reworded(text.Voice{Catalogue: languageOf(c)})
}
