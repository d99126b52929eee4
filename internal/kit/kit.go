// Package kit writes one folder with all that a room with no network needs.
package kit

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"example.com/locklab/internal/course"
	"example.com/locklab/internal/course/checkout"
	"example.com/locklab/internal/course/project"
	"example.com/locklab/internal/web"
	"github.com/yuin/goldmark"
)

// Start names the page that says how to use the kit.
const Start = "START.html"

// Systems are those that a kit has the command for. Each names its folder.
var Systems = []string{"linux-amd64", "linux-arm64", "darwin-amd64", "darwin-arm64", "windows-amd64", "windows-arm64"}

//go:embed java-licences.txt
var javaLicences []byte

// Write fills a new or empty folder from a checkout. If it cannot fetch the libraries
// of a language, it finishes the kit for the others before it says so.
func Write(ctx context.Context, dir string, from checkout.Checkout, systems []string, status io.Writer) (err error) {
	if dir, err = filepath.Abs(dir); err == nil {
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return err
	} else if old, err := os.ReadDir(dir); err != nil || len(old) > 0 {
		return errors.Join(err, fmt.Errorf("%s is not an empty folder, so nothing was written. Choose a new one", dir))
	}

	if _, err := web.ExportWithGame(ctx, filepath.Join(dir, "site"), from.Root); err != nil {
		return err
	}
	var lacks error
	for _, code := range course.Projects {
		fmt.Fprintf(status, "Fetching the libraries for %s.\n", code)
		if err := project.Fetch(ctx, code, code.Words(""), filepath.Join(dir, project.KitFolder(code))); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			lacks = errors.Join(lacks, fmt.Errorf("the kit is written, but not for %s: %w", code, err))
		} else if code == course.Java {
			lacks = errors.Join(lacks, os.WriteFile(filepath.Join(dir, project.KitFolder(code), "LICENCES.txt"), javaLicences, 0o666))
		}
	}
	fmt.Fprintln(status, "Copying the exercises in Go, with their libraries.")
	source := checkout.Checkout{Root: filepath.Join(dir, "go"), Code: course.Go}
	if err := copySource(ctx, from, source); err != nil {
		return err
	}
	for _, system := range systems {
		fmt.Fprintf(status, "Compiling the command for %s.\n", system)
		goos, goarch, _ := strings.Cut(system, "-")
		_, err := runGo(ctx, source, []string{"CGO_ENABLED=0", "GOOS=" + goos, "GOARCH=" + goarch},
			"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", filepath.Join(dir, system)+"/", "./cmd/locklab")
		if err != nil {
			return err
		}
	}

	// It comes last, so a kit that was cut short has no such page.
	page := bytes.NewBufferString(`<!doctype html><meta charset="utf-8"><title>locklab</title>` +
		`<style>body{font:16px/1.4 system-ui;display:flex;flex-wrap:wrap;gap:0 3em;margin:0 2em}section{flex:1 26em}pre{white-space:pre-wrap}</style>`)
	for _, language := range course.Languages {
		fmt.Fprintf(page, "\n<section lang=%q>\n", language)
		err = errors.Join(err, goldmark.Convert([]byte(course.Go.Words(language).Say("kit.page")), page))
		page.WriteString("</section>\n")
	}
	return errors.Join(err, os.WriteFile(filepath.Join(dir, Start), page.Bytes(), 0o666), lacks)
}

// commandFiles makes "go list" name the command's files for every system, each after its package.
const commandFiles = `{{if and .Module .Module.Main}}{{$p := printf "%s/%%s\n" .ImportPath}}` +
	`{{range .GoFiles}}{{printf $p .}}{{end}}{{range .IgnoredGoFiles}}{{printf $p .}}{{end}}{{range .EmbedFiles}}{{printf $p .}}{{end}}{{end}}`

// copySource takes only what the command is built from, and adds exercises that nobody has begun.
func copySource(ctx context.Context, from, to checkout.Checkout) error {
	list, err := runGo(ctx, from, nil, "list", "-deps", "-f", commandFiles, "./cmd/locklab")
	if err != nil {
		return err
	}
	for _, name := range append(strings.Fields(strings.ReplaceAll(list, "example.com/locklab/", "")), "go.mod", "go.sum", "exercises/README.md") {
		if !strings.HasSuffix(name, "_test.go") {
			err = errors.Join(err, project.CopyFile(from.Path(name), to.Path(name)))
		}
	}
	for _, exercise := range course.Exercises() {
		_, bad := to.Reset(exercise, course.Go.Starter(exercise))
		err = errors.Join(err, bad, os.WriteFile(to.Path(path.Join("exercises", exercise, "check_test.go")), []byte(checkout.TestFile(exercise)), 0o666))
	}
	if err == nil {
		_, err = runGo(ctx, to, nil, "mod", "vendor")
	}
	return err
}

func runGo(ctx context.Context, in checkout.Checkout, env []string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = in.Root
	cmd.Env = append(append(cmd.Environ(), "GOWORK=off"), env...)
	out, err := cmd.Output()
	if failed, is := errors.AsType[*exec.ExitError](err); is {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, failed.Stderr)
	}
	return string(out), err
}
