// Package project is "build your own" in Java, Python and Node: it writes a
// learner's project, gets its libraries, and has its lock compiled and graded.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing/fstest"

	"example.com/locklab/internal/course"
	"example.com/locklab/internal/course/checkout"
)

// Page names the page that says what to do, in one of [course.Languages].
func Page(language string) string {
	return strings.Replace("README."+language+".md", ".en.", ".", 1)
}

// Init writes a project. If one of its files is there already, it writes none.
func Init(c checkout.Checkout) error {
	files := fstest.MapFS{checkout.Marker: {Data: []byte(c.Code + "\n")}}
	for _, language := range course.Languages {
		words, levels := c.Code.Words(language), ""
		for _, level := range c.Code.Levels() {
			levels += fmt.Sprintf("%d. %s\n", level.Stage.Number, words.Say(fmt.Sprintf("level-%d.goal", level.Stage.Number)))
		}
		files[Page(language)] = &fstest.MapFile{Data: []byte(words.Say("project.page", c.Code.File(course.MyLock), levels))}
	}
	folders := []fs.FS{c.Code.Folder("project"), files}
	for _, folder := range folders {
		err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, _ error) error {
			if _, err := os.Lstat(c.Path(name)); err == nil && !entry.IsDir() {
				return fmt.Errorf("%s is there already, so nothing was written. Choose another folder", c.Path(name))
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if err := errors.Join(os.CopyFS(c.Root, folders[0]), os.CopyFS(c.Root, folders[1])); err != nil {
		return err
	}
	return takeFromKit(c) // now, since the stick may be passed on
}
