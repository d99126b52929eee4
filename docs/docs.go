// Package docs holds the manual, for the workbench to show.
package docs

import "embed"

// Files are the pages and pictures of this folder.
//
//go:embed *.md */*.md */*.png */*.svg
var Files embed.FS
