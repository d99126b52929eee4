// Command bugs shows a defect of a Go library on a real Redis. It exits 0 if the
// defect showed, and 3 if it did not.
package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"os"
)

var ctx, key = context.Background(), "bug:" + rand.Text()

// Each of these returns whether its defect showed, and what that defect is.
var programs = map[string]func(addr string) (bool, string){
	"rueidislock-told-late": rueidisToldLate,
	"rueidislock-hangs":     rueidisHangs,
	"kvtools-codec":         kvtoolsCodec,
	"kvtools-unlock-hangs":  kvtoolsUnlockHangs,
}

func main() {
	if len(os.Args) != 3 || programs[os.Args[1]] == nil {
		log.Fatal("usage: bugs rueidislock-told-late|rueidislock-hangs|kvtools-codec|kvtools-unlock-hangs HOST:PORT")
	}
	shown, defect := programs[os.Args[1]](os.Args[2])
	if !shown {
		fmt.Println("The defect did not show.")
		os.Exit(3)
	}
	fmt.Println("DEFECT:", defect)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
