// Package checkout works on the learner's copy of the repository: it compiles
// and runs an exercise as it now stands, and resets one.
package checkout

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/locklab/internal/course/shipped"
)

// A Checkout is the root folder of a copy of the repository.
type Checkout string

var ourModule = regexp.MustCompile(`(?m)^module example\.com/locklab\s*$`)

// Find returns the checkout that holds the working directory.
func Find() (Checkout, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if mod, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil && ourModule.MatchString(clean.Replace(string(mod))) {
			return Checkout(dir), nil
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", errors.New("the exercises are files that you edit, in a copy of locklab's source.\n" +
				"Clone or unpack the repository, cd into it, and run this command again")
		}
		dir = parent
	}
}

// File names an exercise's source, from the root of a checkout.
func File(exercise string) string {
	return path.Join("exercises", shipped.File(exercise))
}

func (c Checkout) path(name string) string { return filepath.Join(string(c), filepath.FromSlash(name)) }

// clean takes out what some editors add to a file: a byte order mark, and CR.
var clean = strings.NewReplacer("\ufeff", "", "\r\n", "\n")

// sources names the files that make up an exercise's code.
func (c Checkout) sources(exercise string) []string {
	files, _ := fs.Glob(os.DirFS(string(c)), path.Dir(File(exercise))+"/*")
	return slices.DeleteFunc(files, func(file string) bool {
		return path.Ext(file) != ".go" && path.Ext(file) != ".lua" || strings.HasSuffix(file, "_test.go")
	})
}

// Read returns an exercise as it now stands, or "".
func (c Checkout) Read(exercise string) (text string) {
	for _, file := range c.sources(exercise) {
		data, _ := os.ReadFile(c.path(file))
		text += clean.Replace(string(data))
	}
	return text
}

// Begun reports whether an exercise differs from its original.
func (c Checkout) Begun(exercise string) bool {
	return c.Read(exercise) != shipped.Text(exercise)
}

// Reset makes an exercise the given text. It first moves any edits to new files, whose
// names it returns. A source file that the learner has added is an edit too.
func (c Checkout) Reset(exercise, text string) (saved []string, err error) {
	for _, file := range c.sources(exercise) {
		data, err := os.ReadFile(c.path(file))
		if err != nil {
			return saved, err
		}
		if now := clean.Replace(string(data)); file != File(exercise) || now != text && now != shipped.Text(exercise) {
			if file, err = c.setAside(file); err != nil {
				return saved, err
			}
			saved = append(saved, file)
		}
	}
	file := c.path(File(exercise))
	return saved, errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666))
}

func (c Checkout) setAside(name string) (string, error) {
	for n := 1; ; n++ {
		saved := fmt.Sprintf("%s.%d.bak", name, n)
		if _, err := os.Lstat(c.path(saved)); errors.Is(err, fs.ErrNotExist) {
			return saved, os.Rename(c.path(name), c.path(saved))
		} else if err != nil {
			return "", err
		}
	}
}
