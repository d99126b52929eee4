package service

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
)

// This file is a small shop for the tests to check. The test binary plays each of its parts.

func TestMain(m *testing.M) {
	if len(os.Args) < 2 || strings.HasPrefix(os.Args[1], "-") {
		os.Exit(m.Run())
	}
	log.SetFlags(0)
	switch part, args := os.Args[1], os.Args[2:]; part {
	case "serve":
		serveShop()
	case "request":
		response, err := http.Get("http://127.0.0.1:" + os.Getenv("PORT") + "/" + args[0])
		must(err)
		_, _ = io.Copy(os.Stdout, response.Body)
	case "once":
		fmt.Println(openShop().handle(args[0]))
	case "once-without-relay":
		must(os.Setenv("LOCKLAB_VIA", args[0]))
		fmt.Println(openShop().handle("sound"))
	case "flush":
		must(openShop().FlushAll(ctx).Err())
	case "check-one":
		if dialDatabase().ask("SELECT sold") != 1 {
			os.Exit(1)
		}
	case "check-at-most-one":
		if dialDatabase().ask("SELECT sold") > 1 {
			os.Exit(1)
		}
	case "reset":
		dialDatabase().ask("RESET")
	case "check":
		db := dialDatabase()
		if stock, sold := db.ask("SELECT stock"), db.ask("SELECT sold"); stock+sold != 20 {
			log.Fatalf("%d sold, but the stock fell by %d", sold, 20-stock)
		}
	case "sleep":
		log.Print("falling asleep")
		time.Sleep(time.Minute)
	case "exit":
		log.Print("giving up")
		code, _ := strconv.Atoi(args[0])
		os.Exit(code)
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

type shop struct {
	*redis.Client
	heartbeat sync.Once
}

func openShop() *shop {
	options, err := redis.ParseURL(os.Getenv("REDIS_URL"))
	must(err)
	return &shop{Client: redis.NewClient(options)}
}

func serveShop() {
	s := openShop()
	log.Print("the shop is open")
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { fmt.Fprintln(w, s.handle(r.URL.Path[1:])) })
	must(http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), nil))
}
