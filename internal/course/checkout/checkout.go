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
		if mod, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil && ourModule.Match(mod) {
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

// Read returns an exercise as it now stands, with LF line ends, or "".
func (c Checkout) Read(exercise string) (text string) {
	files, _ := filepath.Glob(c.path(path.Dir(File(exercise)) + "/*"))
	for _, file := range files {
		if ext := filepath.Ext(file); (ext == ".go" || ext == ".lua") && !strings.HasSuffix(file, "_test.go") {
			data, _ := os.ReadFile(file)
			text += strings.ReplaceAll(string(data), "\r\n", "\n")
		}
	}
	return text
}

// Begun reports whether an exercise differs from its original.
func (c Checkout) Begun(exercise string) bool {
	return c.Read(exercise) != shipped.Text(exercise)
}

// Reset puts back an exercise's original. If that replaces any edits, it first
// saves them in a new file, whose name it returns.
func (c Checkout) Reset(exercise string) (saved string, err error) {
	file, original := c.path(File(exercise)), shipped.Text(exercise)
	switch edited, err := os.ReadFile(file); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return "", err
	case string(edited) == original:
		return "", nil
	default:
		if saved, err = c.setAside(File(exercise)); err != nil {
			return "", err
		}
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return saved, err
	}
	return saved, os.WriteFile(file, []byte(original), 0o666)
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
