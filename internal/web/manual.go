package web

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"mime"
	"net/url"
	"path"
	"regexp"
	"strings"

	"example.com/locklab/docs"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/show/matrix"
	"example.com/locklab/internal/show/source"
)

// A manual is the lessons, and every page, file and picture that their links
// lead to. Its maps go by paths in the repository.
type manual struct {
	Pages   map[string]document `json:"pages"`
	Images  map[string]string   `json:"images"`  // as data URLs
	Figures map[string]*run     `json:"figures"` // by "4/pause"

	code    *code // which takes the files
	read    func(file string) (text string, ok bool)
	pending []string
}

// A document is one Markdown file.
type document struct {
	Title   string `json:"title"`
	HTML    string `json:"html"`
	Lang    string `json:"lang"`
	Chinese string `json:"chinese,omitempty"` // the path of its translation
}

const chineseFolder = "docs/zh/"

// readBuiltIn returns a file of the repository, if the program carries it.
func readBuiltIn(file string) (text string, ok bool) {
	if name, inDocs := strings.CutPrefix(file, "docs/"); inDocs {
		data, err := fs.ReadFile(docs.Files, name)
		return string(data), err == nil
	}
	if text, ok := source.Exercise(file); ok {
		return text, true
	}
	return source.Read(file)
}

var firstHeading = regexp.MustCompile(`(?m)^# (.*)`)

// newManual starts from the given pages, and follows their links.
func newManual(c *code, read func(string) (string, bool), pages ...string) (*manual, error) {
	m := &manual{map[string]document{}, map[string]string{}, map[string]*run{}, c, read, pages}
	for ; len(m.pending) > 0; m.pending = m.pending[1:] {
		file := m.pending[0]
		if _, done := m.Pages[file]; done {
			continue
		}
		markdown, _ := read(file)
		markdown = source.LF(markdown)
		d := document{Title: file, Lang: "en"}
		if heading := firstHeading.FindStringSubmatch(markdown); heading != nil {
			d.Title = strings.ReplaceAll(heading[1], "`", "")
		}
		if strings.HasPrefix(file, chineseFolder) {
			d.Lang = "zh-Hans"
		}
		if chinese := chineseFolder + shortName(file); chinese != file && m.has(chinese) && m.original(chinese) == file {
			d.Chinese, m.pending = chinese, append(m.pending, chinese)
		}
		var err error
		if d.HTML, err = m.render(file, markdown); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		m.Pages[file] = d
	}
	return m, nil
}

func (m *manual) has(file string) bool {
	_, ok := m.read(file)
	return ok
}

// shortName is the name of a page's translation. A folder's README goes by the folder.
func shortName(file string) string {
	return path.Base(strings.Replace(file, "/README.md", ".md", 1))
}

var translates = regexp.MustCompile(`^<!-- translates: (\S+)`)

// original returns the English page that a file translates, or else the file.
func (m *manual) original(file string) string {
	text, _ := m.read(file)
	if mark := translates.FindStringSubmatch(text); mark != nil {
		return mark[1]
	}
	return file
}

var diffPage = regexp.MustCompile(`^docs/diffs/(\w+)-(\w+)\.md$`)

// resolve returns where a link on a page leads, and adds that to the manual. If
// the program does not carry it, it returns the file's path instead.
func (m *manual) resolve(page, target string) (href, missing string) {
	link, err := url.Parse(target)
	if err != nil || link.IsAbs() {
		return target, ""
	}
	file := page
	if link.Path != "" {
		file = path.Join(path.Dir(page), link.Path)
	}
	if readme := path.Join(file, "README.md"); m.has(readme) {
		file = readme
	}
	text, ok := m.read(file)
	switch pair := diffPage.FindStringSubmatch(file); {
	case pair != nil:
		return "#/diff/" + pair[1] + "/" + pair[2], ""
	case !ok:
		return "", file
	case path.Ext(file) == ".md":
		return m.pageURL(page, file, link.Fragment), ""
	}
	if m.code.Files[file] == nil {
		m.code.addFile(file, text)
	}
	if stage, err := course.FindLock(path.Dir(file)); err == nil {
		return "#/code/" + stage.ID() + "?file=" + file, ""
	}
	return "#/code?file=" + file, ""
}

// pageURL returns the URL of a page, which is the same in both languages. Only a
// link between a page and its translation changes the language.
func (m *manual) pageURL(from, file, heading string) string {
	english := m.original(file)
	m.pending = append(m.pending, english)

	href := "#/page/" + english
	if stage, err := course.FindLock(path.Dir(english)); err == nil {
		href = "#/lesson/" + stage.ID()
	}
	if heading != "" {
		href += "?at=" + url.QueryEscape(heading)
	}
	switch {
	case file == from || english != m.original(from):
		return href
	case file == english:
		return "?lang=en" + href
	}
	return "?lang=zh" + href
}

func (m *manual) addImage(file string) bool {
	data, ok := m.read(file)
	if ok {
		m.Images[file] = "data:" + mime.TypeByExtension(path.Ext(file)) + ";base64," + base64.StdEncoding.EncodeToString([]byte(data))
	}
	return ok
}

func (m *manual) addFigure(stage, scenario string) error {
	cell, err := matrix.Find(stage, scenario)
	if key := stage + "/" + scenario; err == nil && m.Figures[key] == nil {
		m.Figures[key], err = newRun(cell.Stage, cell.Stage.Sim(), cell.Scenario)
	}
	return err
}
