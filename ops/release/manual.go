package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
)

// A new GM opens startHere, which is a copy of laptopPage beside the program.
const (
	startHere  = "Start here.html"
	laptopPage = "docs/laptop.html"
)

const pageHead = `<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>%s</title>
<style>
:root { color-scheme: light dark; font: 1.05rem/1.5 system-ui, sans-serif; }
body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; margin: 1rem 0; }
th, td { border: 1px solid #8886; padding: 0.3rem 0.6rem; text-align: left; vertical-align: top; }
pre { overflow-x: auto; padding: 0.6rem; background: #8882; }
img { max-width: 100%%; }
</style></head>
`

var (
	markdown = goldmark.New(
		goldmark.WithExtensions(extension.Table),
		goldmark.WithParserOptions(parser.WithAutoHeadingID()),
		goldmark.WithRendererOptions(html.WithUnsafe()), // the manual sizes its pictures in HTML
	)
	linkToPage = regexp.MustCompile(`(href="[^":]+)\.md([#"])`)
	firstTitle = regexp.MustCompile(`<h1[^>]*>(.*)</h1>`)
)

// manual returns the manual as web pages, because Windows and macOS cannot open Markdown with a double click.
func manual(repo fs.FS) ([]file, error) {
	files, err := collect(repo, func(path string) bool {
		return slices.Contains([]string{"README.md", "CHANGELOG.md", "LICENSE"}, path) || strings.HasPrefix(path, "docs/")
	})
	if err != nil {
		return nil, err
	}
	for i, f := range files {
		name, isMarkdown := strings.CutSuffix(f.path, ".md")
		if !isMarkdown {
			continue
		}
		page, err := webPage(f.data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.path, err)
		}
		files[i] = file{path: name + ".html", data: page}
		if files[i].path == laptopPage {
			files = append(files, file{path: startHere, data: bytes.Replace(page, []byte("<title>"), []byte(`<base href="`+laptopPage+`"><title>`), 1)})
		}
	}
	return files, nil
}

func webPage(source []byte) ([]byte, error) {
	var body bytes.Buffer
	if err := markdown.Convert(source, &body); err != nil {
		return nil, err
	}
	title := firstTitle.FindSubmatch(body.Bytes())
	if title == nil {
		return nil, errors.New("it has no title")
	}
	return append(fmt.Appendf(nil, pageHead, title[1]), linkToPage.ReplaceAll(body.Bytes(), []byte("$1.html$2"))...), nil
}
