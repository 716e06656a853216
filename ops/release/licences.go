package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-.].*)?$`)
	// vendoredLicence matches the licence files of the scripts, fonts and icons that the program embeds.
	vendoredLicence = regexp.MustCompile(`^api/.*/(licenses/.*|third_party/.*(LICENSE|NOTICE).*)$`)
)

// thirdPartyLicences returns the licences of all that is linked or embedded, as one text.
func (t target) thirdPartyLicences(repo fs.FS) (file, error) {
	texts, err := t.goLicences()
	if err != nil {
		return file{}, err
	}
	vendored, err := collect(repo, vendoredLicence.MatchString)
	all := file{path: "THIRD-PARTY-LICENSES.txt"}
	rule := strings.Repeat("=", 78)
	for _, f := range slices.Concat(texts, vendored) {
		all.data = fmt.Appendf(all.data, "%s\n%s\n%s\n\n%s\n\n", rule, f.path, rule, f.data)
	}
	return all, err
}

// goLicences returns Go's own licence, and the licence files of each linked package.
// It looks in the package's folder, and in each folder above it up to the module's root.
func (t target) goLicences() (texts []file, err error) {
	goRoot, err := t.goCommand("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	packages, err := t.goCommand("list", "-deps", "-f",
		"{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}", mainPackage)
	if err != nil {
		return nil, err
	}
	found := map[string]string{} // paths on disk, by title
	for row := range strings.Lines("Go\t" + goRoot + "\t" + goRoot + "\n" + packages) {
		cells := strings.Split(strings.TrimSpace(row), "\t")
		module, root := cells[0], cells[1]
		paths, err := licencesAbove(cells[2], root)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", module, err)
		}
		for _, path := range paths {
			found[module+filepath.ToSlash(strings.TrimPrefix(path, root))] = path
		}
	}
	for _, title := range slices.Sorted(maps.Keys(found)) {
		data, err := os.ReadFile(found[title])
		if err != nil {
			return nil, err
		}
		texts = append(texts, file{path: title, data: data})
	}
	return texts, nil
}

func licencesAbove(dir, root string) (paths []string, err error) {
	for ; len(dir) >= len(root); dir = filepath.Dir(dir) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && licenceName.MatchString(name) && filepath.Ext(name) != ".go" {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no licence file", root)
	}
	return paths, nil
}
