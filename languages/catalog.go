package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

//go:embed libraries.yaml
var catalogText []byte

// A catalog is libraries.yaml, which explains the fields.
type catalog struct {
	Libraries []*library
	Reasons   []reason

	variants []*variant // the Java stages', and then the libraries'
}

type library struct {
	Name, Version, Language, Package, Setup string

	Variants []*variant
	Limits   []string
	Defects  []*defect
}

type variant struct {
	Name, What, Server, Only, Column string

	Args      []string
	Nodes     int
	Unaudited bool
	InCI      bool `yaml:"ci"`

	Library *library `yaml:"-"`
	Seen    record   `yaml:"-"`
	stage   int      // whose column it must equal, or 0 for a library
}

type defect struct {
	ID, Title, Harm, Cause, Missed string

	WayRound     string `yaml:"way_round"`
	At           struct{ File, Line string }
	Report       struct{ URL, Says string }
	Reproduction struct{ File, Run string }
	Audit        struct{ Variant, Finding, Schedule string } // the last is for a defect that it misses
}

// A reason explains the ✗ of some columns in one scenario.
type reason struct{ Scenario, Columns, Kind, Why string }

func decode(text []byte, into any) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	return decoder.Decode(into)
}

func readCatalog() (c catalog, _ error) {
	if err := decode(catalogText, &c); err != nil {
		return c, fmt.Errorf("libraries.yaml: %w", err)
	}
	for n := 1; n <= 6; n++ {
		c.variants = append(c.variants, &variant{
			Name: fmt.Sprint("java", n), Args: []string{fmt.Sprint("stage", n)}, Library: &library{Language: "java"}, stage: n,
		})
	}
	for _, l := range c.Libraries {
		if err := l.checkPin(); err != nil {
			return c, err
		}
		for _, v := range l.Variants {
			v.Library, c.variants = l, append(c.variants, v)
			if err := v.readRecord(); err != nil {
				return c, err
			}
		}
	}
	return c, nil
}

func (c catalog) find(name string) (*variant, error) {
	var names []string
	for _, v := range c.variants {
		if names = append(names, v.Name); v.Name == name {
			return v, nil
		}
	}
	return nil, fmt.Errorf("no lock is called %q. They are:\n  %s", name, strings.Join(names, "\n  "))
}

// checkPin fails unless the library's version is the one that gets installed.
func (l *library) checkPin() error {
	file := path.Join("languages", l.Language, map[string]string{
		"java": "pom.xml", "python": "requirements.txt", "node": "package.json", "go": "go.mod",
	}[l.Language])
	text, err := os.ReadFile(file)
	name := l.Package[strings.Index(l.Package, ":")+1:] // without Maven's group
	if err == nil && !regexp.MustCompile(regexp.QuoteMeta(name)+`\D{1,40}`+regexp.QuoteMeta(l.Version)+`\b`).Match(text) {
		return fmt.Errorf("%s does not pin %s to %s, as libraries.yaml says", file, name, l.Version)
	}
	return err
}

// defects returns those that the variant's audit should show.
func (v *variant) defects() []*defect {
	return slices.DeleteFunc(slices.Clone(v.Library.Defects), func(d *defect) bool { return d.Audit.Variant != v.Name })
}
