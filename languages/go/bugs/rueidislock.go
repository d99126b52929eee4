package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"github.com/redis/rueidis"
	"github.com/redis/rueidis/rueidislock"
)

func rueidisToldLate(addr string) (bool, string) {
	var link slowLink
	a, b := locker(link.to(addr)), locker(addr)
	held, _, err := a.WithContext(ctx, key)
	must(held, err)
	began := time.Now()
	fmt.Println("A has the lock, with the default TTL of 5 s. Its link goes silent.")
	link.Lock()

	time.Sleep(5100 * time.Millisecond)
	_, _, err = b.TryWithContext(ctx, key)
	overlap := err == nil && held.Err() == nil
	fmt.Printf("B asks at %.1f s. Held: %v.\n", time.Since(began).Seconds(), err == nil)
	<-held.Done()
	fmt.Printf("A's context ends at %.1f s.\n", time.Since(began).Seconds())
	return overlap, "B held the lock while A's context was live."
}

func rueidisHangs(addr string) (bool, string) {
	var link slowLink
	a := locker(link.to(addr))
	fmt.Println("A waits for a free lock, for up to 10 s. Its link is silent for the first 100 ms.")
	link.Lock()
	time.AfterFunc(100*time.Millisecond, link.Unlock)
	waiting, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	_, _, err := a.WithContext(waiting, key)
	fmt.Println("A's call returns:", err)
	return waiting.Err() != nil, "nobody held the lock, but A never asked a second time."
}

// locker has the settings of the manual's example.
func locker(addr string) rueidislock.Locker {
	client := rueidis.ClientOption{InitAddress: []string{addr}}
	return must(rueidislock.NewLocker(rueidislock.LockerOption{ClientOption: client, KeyMajority: 1, NoLoopTracking: true}))
}

// A slowLink holds back commands while it is locked.
type slowLink struct{ sync.Mutex }

func (l *slowLink) to(addr string) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	go func() {
		for {
			client, server := must(listener.Accept()), must(net.Dial("tcp", addr))
			go func() { _, _ = io.Copy(client, server) }()
			go func() { _, _ = io.Copy(server, io.TeeReader(client, l)) }()
		}
	}()
	return listener.Addr().String()
}

// Write waits until the link is unlocked.
func (l *slowLink) Write(command []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return len(command), nil
}
