// Package web is the workbench: one HTML page that holds its styles, scripts
// and data. The moves of "break it" are played for it by a server or, in an
// export, by the command in the folder wasm.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"text/template"
)

//go:embed assets/page.html assets/worker.js assets/css/*.css assets/js/*.js third_party
var assets embed.FS

// page returns the site as one HTML file. Its data is gzipped JSON, in base64.
func (s *site) page() ([]byte, error) {
	data, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}

	// A page opened from disk may not import a file, but it may import a data
	// URL. So an import map gives each module's text a name, such as "#dom".
	imports := map[string]string{}
	var styles, licences strings.Builder
	err = fs.WalkDir(assets, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := assets.ReadFile(name)
		switch ext := path.Ext(name); {
		case entry.Name() == "LICENSE":
			fmt.Fprintf(&licences, "%s:\n%s", path.Dir(name), text)
		case ext == ".css":
			styles.Write(text)
		case ext == ".mjs", path.Dir(name) == "assets/js":
			text = append(text, "//# sourceURL="+entry.Name()...)
			imports["#"+strings.TrimSuffix(entry.Name(), ext)] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString(text)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	importMap, err := json.Marshal(map[string]any{"imports": imports})
	if err != nil {
		return nil, err
	}
	hash := sha256.Sum256(importMap)

	frame, err := template.ParseFS(assets, "assets/page.html")
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = frame.Execute(&page, map[string]any{
		"Styles": styles.String(), "Licences": licences.String(), "Site": base64.StdEncoding.EncodeToString(gzipped(data)), "Wasm": s.Wasm != nil,
		"ImportMap": string(importMap), "ImportMapHash": base64.StdEncoding.EncodeToString(hash[:]),
	})
	return page.Bytes(), err
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, _ = zipper.Write(data)                                       // and a buffer takes all
	_ = zipper.Close()
	return packed.Bytes()
}
