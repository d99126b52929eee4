// Command adapter lets locklab drive the Go library that its argument names.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
	"time"
)

// A call runs work while it holds the key.
type call func(key string, wait bool, work work) error

// A work takes a channel that is closed once the lock is gone, or nil if the library cannot tell.
type work func(lost <-chan struct{}) error

var errBusy = errors.New("busy")

func main() {
	ms, err := strconv.Atoi(os.Getenv("LOCKLAB_TTL_MS"))
	if err != nil || len(os.Args) != 2 || libraries[os.Args[1]] == nil {
		log.Fatal("usage: locklab test -- adapter rueidislock|kvtools|kvtools-json|go-zero")
	}
	addr := os.Getenv("LOCKLAB_HOST") + ":" + os.Getenv("LOCKLAB_PORT")
	do, err := libraries[os.Args[1]](addr, time.Duration(ms)*time.Millisecond)
	if err != nil {
		log.Fatal(err)
	}

	lines := make(chan string, 100) // with room, so that the end of the input is seen while a call hangs
	go func() {
		for in := bufio.NewScanner(os.Stdin); in.Scan(); {
			lines <- in.Text()
		}
		os.Exit(0)
	}()
	work := func(lost <-chan struct{}) error {
		fmt.Println("locklab working")
		for {
			select {
			case <-lost:
				fmt.Println("locklab lost")
				lost = nil
			case line := <-lines:
				if line == "throw" {
					return errors.New("the work failed")
				}
				return nil
			}
		}
	}

	fmt.Println("locklab ready")
	for line := range lines {
		verb, key, _ := strings.Cut(line, " ")
		switch err := do(key, verb == "wait", work); {
		case err == nil:
			fmt.Println("locklab done")
		case errors.Is(err, errBusy):
			fmt.Println("locklab busy")
		case errors.Is(err, errors.ErrUnsupported):
			fmt.Println("locklab unsupported")
		default:
			fmt.Println("locklab error", err)
		}
	}
}
