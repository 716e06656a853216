package pages

import (
	"slices"
	"strings"

	"larpledger/projections/text"
)

// A guide is the way past one browser's warning about a self-made certificate.
type guide struct {
	Browser text.Message
	Taps    []tap

	marks []string // of which the browser's User-Agent has one
}

// A tap is one step of a guide.
type tap struct {
	Screen screen
	Button text.Message // as the picture shows it; it must be the browser's own word, and short
	Advice text.Message // may have tags
}

// A screen is what a tap's picture looks like.
type screen string

const (
	warningScreen screen = "warning" // the warning, with a button below it
	detailsScreen screen = "details" // small print, which ends in a link
	dialogScreen  screen = "dialog"  // a box over the page
)

// guides are in the order in which a User-Agent must be matched, because nearly every browser also calls itself Chrome or Safari.
var guides = []guide{
	// TRANSLATORS: Use the browser's own words, which are most likely Chrome's. A button has room for 20 letters.
	{Browser: "Samsung Internet", marks: []string{"SamsungBrowser/"}, Taps: []tap{
		{warningScreen, "Chrome|Advanced", "Chrome|Tap <b>Advanced</b>."},
		{detailsScreen, "Chrome|Proceed to …", "Scroll down, and tap the link that starts with <b>Proceed</b>."},
	}},
	{Browser: "Firefox", marks: []string{"Firefox/", "FxiOS/"}, Taps: []tap{
		// TRANSLATORS: Firefox's own word: de Erweitert, es Avanzado, fr Avancé, it Avanzate, pl Zaawansowane.
		{warningScreen, "Firefox|Advanced", "Firefox|Tap <b>Advanced</b>."},
		// TRANSLATORS: Firefox's own words: de Risiko akzeptieren und fortfahren, es Aceptar el riesgo y continuar,
		// fr Accepter le risque et poursuivre, it Accetta il rischio e continua, pl Akceptuję ryzyko, kontynuuj.
		// A button has room for 20 letters, so it has only their start.
		{detailsScreen, "Accept the Risk …", "Scroll down, and tap <b>Accept the Risk and Continue</b>. It may say <b>Proceed to …</b> or <b>Visit site anyway</b> instead."},
	}},
	{Browser: "Chrome", marks: []string{"Chrome/", "CriOS/"}, Taps: []tap{
		// TRANSLATORS: Chrome's own words: de Erweitert, es Configuración avanzada, fr Paramètres avancés, it Avanzate, pl Zaawansowane.
		{warningScreen, "Chrome|Advanced", "Chrome|Tap <b>Advanced</b>."},
		// TRANSLATORS: Chrome's own words: de Weiter zu … (unsicher), es Acceder a … (sitio no seguro),
		// fr Continuer vers le site … (dangereux), it Procedi su … (non sicuro), pl Otwórz stronę … (niebezpieczną).
		{detailsScreen, "Chrome|Proceed to …", "Scroll down, and tap <b>Proceed to … (unsafe)</b>."},
	}},
	{Browser: "Safari", marks: []string{"iPhone", "iPad", "Safari/"}, Taps: []tap{
		// TRANSLATORS: Use Safari's own words, which are reported to be: de Details einblenden, es Mostrar detalles,
		// fr Afficher les détails, it Mostra dettagli, pl Pokaż szczegóły.
		{warningScreen, "Show Details", "Tap <b>Show Details</b>."},
		// TRANSLATORS: Use Safari's own words, which are reported to be: es visitar este sitio web, fr visiter ce site web,
		// it visita questo sito web, pl odwiedź tę witrynę. In de they are probably öffne diese Website.
		{detailsScreen, "visit this website", "At the end of the small print, tap <b>visit this website</b>."},
		// TRANSLATORS: Use Safari's own words, which are reported to be: es Visitar sitio web, pl Odwiedź witrynę.
		// The others are probably: de Website besuchen, fr Visiter le site web, it Visita sito web.
		{dialogScreen, "Visit Website", "Tap <b>Visit Website</b>."},
	}},
}

// guidesFor returns every guide, starting with the one for a browser.
func guidesFor(userAgent string) []guide {
	own := slices.IndexFunc(guides, func(g guide) bool {
		return slices.ContainsFunc(g.marks, func(mark string) bool { return strings.Contains(userAgent, mark) })
	})
	own = max(own, 0) // the first guide suits most other browsers too
	return slices.Concat(guides[own:own+1], guides[:own], guides[own+1:])
}
