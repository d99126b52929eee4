package project

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/locklab/internal/course"
	"example.com/locklab/internal/course/checkout"
)

// The tools of a language. In a command, $0 stands for what its probe has printed.
type tools struct {
	probe     []string // fails if the runtime is missing or too old
	libraries string   // their folder in a project
	fetch     []string // fills that folder, in a new project
	adapter   []string // the files of the repository that its harness builds on

	// compile is given the learner's files and the harness's. It returns the harness's command.
	compile func(b build, files []string) ([]string, error)
}

var toolsOf = map[course.Code]tools{
	course.Java: {
		[]string{"javac", "--release", "17", "-version"}, "lib",
		[]string{"mvn", "-q", "-B", "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies", "-DoutputDirectory=lib"},
		nil, compileJava,
	},
	course.Python: {
		[]string{map[bool]string{false: "python3", true: "python"}[runtime.GOOS == "windows"], "-X", "utf8", "-c",
			"import sys; print(sys.executable); sys.exit(sys.version_info < (3, 10))"}, "lib",
		[]string{"$0", "-m", "pip", "install", "-q", "--no-compile", "--no-deps", "--target", "lib", "-r", "requirements.txt"},
		[]string{"languages/python/adapter.py"}, compilePython,
	},
	course.Node: {
		[]string{"node", "-p", "process.exitCode = +(parseInt(process.versions.node) < 20); process.execPath"}, "node_modules",
		[]string{"npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts"}, nil, compileNode,
	},
}

// A build is a copy of the learner's code, so that a save cannot change it during the runs.
type build struct {
	ctx       context.Context
	dir       string
	runtime   string // what the probe has printed
	libraries string
}

// run returns what a command that fails has written, as a [checkout.CompileError].
func (b build) run(command ...string) error {
	cmd := exec.CommandContext(b.ctx, strings.ReplaceAll(command[0], "$0", b.runtime), command[1:]...)
	cmd.Dir = b.dir
	output, err := cmd.CombinedOutput()
	if err != nil && len(output) > 0 {
		return &checkout.CompileError{Output: strings.ReplaceAll(string(output), b.dir+string(filepath.Separator), "")}
	}
	return err
}

func compilePython(b build, files []string) ([]string, error) {
	// With -I and -S it starts sooner, and sees no other version of a library.
	python := []string{b.runtime, "-I", "-S", "-X", "utf8"}
	start := "import sys; sys.path[:0] = sys.argv[1:3]; import harness"
	return append(python, "-u", "-c", start, b.dir, b.libraries), b.run(slices.Concat(python, []string{"-m", "py_compile"}, files)...)
}

func compileNode(b build, files []string) ([]string, error) {
	for _, file := range files {
		if bad, is := errors.AsType[*checkout.CompileError](b.run(b.runtime, "--check", file)); is {
			bad.Output, _, _ = strings.Cut(bad.Output, "    at ") // Node's own stack
			return nil, bad
		}
	}
	return []string{b.runtime, filepath.Join(b.dir, "harness.js")}, nil
}

func compileJava(b build, files []string) ([]string, error) {
	jars := filepath.Join(b.libraries, "*")
	// The options suit a short life.
	java := []string{"java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8",
		"-cp", filepath.Join(b.dir, "classes") + string(os.PathListSeparator) + jars, "Harness"}
	javac := []string{"javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Duser.language=en", "-encoding", "UTF-8",
		"-nowarn", "-proc:none", "-XDstringConcat=inline", "-cp", jars, "-d", "classes"}
	return java, b.run(append(javac, files...)...)
}

// startHost starts the JVM that Java's clients share, and returns its address.
func startHost(ctx context.Context, harness []string) (address string, stop func(), err error) {
	var log strings.Builder
	cmd := exec.CommandContext(ctx, harness[0], append(harness[1:], "host")...)
	_, badIn := cmd.StdinPipe() // it exits when that closes
	out, badOut := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout
	if err := cmp.Or(badIn, badOut, cmd.Start()); err != nil {
		return "", nil, err
	}
	for lines := bufio.NewScanner(out); lines.Scan(); log.WriteString("\n" + lines.Text()) {
		if address, is := strings.CutPrefix(lines.Text(), "locklab host "); is {
			go io.Copy(io.Discard, out) //nolint:errcheck // what the lock prints
			return address, func() { _, _ = cmd.Process.Kill(), cmd.Wait() }, nil
		}
	}
	return "", nil, fmt.Errorf("java does not start (%w). It must be of the same JDK as javac.%.500s", cmd.Wait(), &log)
}
