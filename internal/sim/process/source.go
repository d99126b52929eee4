package process

import (
	"errors"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"example.com/locklab/internal/lang"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/sim/bubble"
	"example.com/locklab/internal/sim/memo"
)

// notTheLock are the packages that stand between a lock and the simulator.
var notTheLock = []string{
	"runtime.", "runtime/", "bufio.", "time.", "sync.", "internal/", "context.", "panic", "testing.", "testing/",
	"example.com/locklab/internal/sim/bubble.",
	"example.com/locklab.", "example.com/locklab/internal/sim/process.",
}

// isTheLock reports whether a stack frame is in the lock's code. It recognises go-redis by
// its files, since a closure that the compiler has inlined bears its caller's name.
func isTheLock(function, file string) bool {
	return !strings.Contains(file, "github.com/redis/go-redis/") &&
		!slices.ContainsFunc(notTheLock, func(pkg string) bool { return strings.HasPrefix(function, pkg) })
}

func sourceAt(file string, line int) model.Source {
	return model.Source{File: path.Base(path.Dir(file)) + "/" + path.Base(file), Line: line}
}

type stack [48]uintptr

var sources memo.Table[stack, model.Source]

// here returns the line of the lock's code that the calling goroutine is on.
func here() model.Source {
	var pcs stack
	n := runtime.Callers(2, pcs[:])
	if source, known := sources.Get(pcs); known {
		return source
	}
	return sources.Put(pcs, innermostLine(slices.Clone(pcs[:n]))) // the copy keeps pcs off the heap
}

// innermostLine returns the innermost line of the lock's code in a stack. It skips code that
// bufio has called: that is a wrapper around the connection, and not the sender of a command.
func innermostLine(pcs []uintptr) (line model.Source) {
	frames := runtime.CallersFrames(pcs)
	for more := true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		switch {
		case strings.HasPrefix(f.Function, "bufio."):
			line = model.Source{}
		case line.File == "" && f.File != "" && isTheLock(f.Function, f.File):
			line = sourceAt(f.File, f.Line)
		}
	}
	return line
}

// here is the function of that name, but saves its cost during a replay.
func (in *instance) here() model.Source {
	if in.replaying {
		return model.Source{}
	}
	return here()
}

// onCallersGoroutine reports whether the lock's code is running on the goroutine
// that called TryDo, and not on one of its own.
func onCallersGoroutine() bool {
	pcs := make([]uintptr, 128)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs)])
	for {
		f, more := frames.Next()
		if strings.HasSuffix(f.Function, "process.(*instance).run") {
			return true
		}
		if !more {
			return false
		}
	}
}

var frameInDump = regexp.MustCompile(`(?m)^(?:created by )?(\S+).*\n\t(.+):(\d+)`)

// linesOfTheLock returns the lock's lines in a goroutine's stack dump, from the innermost on.
func linesOfTheLock(dump string) []model.Source {
	var lines []model.Source
	for _, frame := range frameInDump.FindAllStringSubmatch(dump, -1) {
		function, file := frame[1], frame[2]
		if isTheLock(function, file) {
			line, _ := strconv.Atoi(frame[3])
			lines = append(lines, sourceAt(file, line))
		}
	}
	return lines
}

// origin returns the outermost line of the lock's code in a goroutine's stack dump,
// which is its go statement if the lock has one.
func origin(dump string) model.Source {
	lines := linesOfTheLock(dump)
	if len(lines) == 0 {
		return model.Source{}
	}
	return lines[len(lines)-1]
}

// explainHang adds to a [bubble.Hang] the line at which the lock hangs, and a workaround.
// It returns any other error as it is.
func explainHang(err error) error {
	hang, _ := errors.AsType[bubble.Hang](err)
	for _, stack := range hang.Stacks {
		if lines := linesOfTheLock(stack); len(lines) > 0 {
			const format = "%w. It is stuck at %s. Virtual time cannot pass such a wait; if the wait is " +
				"meant, run the lock as real processes, with 'locklab audit -- COMMAND'"
			return Mistake{Err: lang.Errorf(format, err, lines[0]), Source: lines[0]}
		}
	}
	return err
}
