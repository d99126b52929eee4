package service

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"time"
)

// This file has the shop's ways to sell, the right ones and the wrong ones.

// A sale is one request. Each way to sell uses its methods in its own order.
type sale struct {
	*shop
	db    database
	id    string
	ttl   time.Duration
	stock int
}

var ctx = context.Background()

func (s *shop) handle(way string) string {
	sale := &sale{shop: s, db: dialDatabase(), id: "7a1" + rand.Text(), ttl: 5 * time.Minute}
	defer sale.db.Close()
	if err := ways[way](sale); err != nil {
		return err.Error()
	}
	return "sold"
}

var errBusy = errors.New("busy")

func (s *sale) try(key string) error {
	ok, err := s.SetNX(ctx, key, s.id, s.ttl).Result()
	if err == nil && !ok {
		return errBusy
	}
	return err
}

func (s *sale) wait(key string, limit time.Duration) error {
	for began := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		if err := s.try(key); !errors.Is(err, errBusy) || time.Since(began) > limit {
			return err
		}
	}
}

func (s *sale) ifMine(key, call string) {
	script := `if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call(` + call + `) end return 0`
	s.Eval(ctx, script, []string{key}, s.id)
}

func (s *sale) release(key string) { s.ifMine(key, `'del', KEYS[1]`) }
func (s *sale) read()              { s.stock = s.db.ask("SELECT stock") }
func (s *sale) commit()            { s.db.ask("COMMIT") }

func (s *sale) write() {
	s.db.ask("UPDATE stock", s.stock-1)
	s.db.ask("INSERT sold 1")
}

func (s *sale) sell() {
	s.read()
	s.write()
	s.commit()
}

// sellUnseen goes round the relay, as a write to a file does.
func (s *sale) sellUnseen() {
	s.db = dial(os.Args[len(os.Args)-1])
	defer s.db.Close()
	s.read()
	time.Sleep(20 * time.Millisecond)
	s.write()
	s.commit()
}

// locked does some work if the key is free.
func (s *sale) locked(key string, work func()) error {
	if err := s.try(key); err != nil {
		return err
	}
	defer s.release(key)
	work()
	return nil
}

// waitFor takes the keys in order, and waits for each without limit.
func (s *sale) waitFor(keys ...string) error {
	for _, key := range keys {
		if err := s.wait(key, time.Hour); err != nil {
			return err
		}
		defer s.release(key)
	}
	s.sell()
	return nil
}

var ways = map[string]func(*sale) error{
	"nothing": func(*sale) error { return errors.New("not found") },
	"no-redis": func(s *sale) error {
		s.sell()
		return nil
	},
	"sold-out":  func(s *sale) error { return s.locked("lock", s.read) },
	"sound":     func(s *sale) error { return s.locked("lock", s.sell) },
	"other-key": func(s *sale) error { return s.locked("mutex", s.sell) },
	"waits":     func(s *sale) error { return s.waitFor("lock") },
	"one-two":   func(s *sale) error { return s.waitFor("lock:1", "lock:2") },
	"two-one":   func(s *sale) error { return s.waitFor("lock:2", "lock:1") },
	"short-ttl": func(s *sale) error {
		s.ttl = 700 * time.Millisecond
		return s.waitFor("lock")
	},
	"noisy": func(s *sale) error {
		s.heartbeat.Do(func() {
			go func() {
				for db := dialDatabase(); ; time.Sleep(40 * time.Millisecond) {
					s.Set(ctx, "alive:"+os.Getenv("PORT"), 1, time.Minute)
					db.ask("SELECT health")
				}
			}()
		})
		s.IncrByFloat(ctx, "visits", 1)
		if s.Get(ctx, "price").Err() != nil {
			s.Set(ctx, "price", 3, time.Minute)
		}
		return s.locked("lock", func() {
			working, stop := context.WithCancel(ctx)
			defer stop()
			go func() {
				for time.Sleep(15 * time.Millisecond); working.Err() == nil; time.Sleep(15 * time.Millisecond) {
					s.ifMine("lock", `'pexpire', KEYS[1], 300000`)
				}
			}()
			s.sell()
			s.Del(ctx, "price")
		})
	},
	"answers-first": func(s *sale) error {
		go func() {
			time.Sleep(50 * time.Millisecond)
			s.db = dialDatabase()
			defer s.db.Close()
			_ = s.locked("lock", s.sell)
		}()
		return nil
	},
	"two-commits": func(s *sale) error {
		return s.locked("lock", func() {
			s.read()
			s.db.ask("UPDATE stock", s.stock-1)
			s.commit()
			s.db.ask("INSERT sold 1")
			s.commit()
		})
	},

	"unseen": func(s *sale) error { return s.locked("lock", s.sellUnseen) },

	"unseen-reads-early": func(s *sale) error {
		s.db = dial(os.Args[len(os.Args)-1])
		defer s.db.Close()
		s.read()
		return s.locked("lock", func() { s.write(); s.commit() })
	},
	"unseen-fails-open": func(s *sale) error {
		if err := s.try("lock"); errors.Is(err, errBusy) {
			return err
		}
		s.sellUnseen()
		s.release("lock")
		return nil
	},
	"never-releases": func(s *sale) error {
		err := s.wait("lock", time.Hour)
		if err == nil {
			s.sell()
		}
		return err
	},
	"commits-late": func(s *sale) error {
		defer s.commit()
		return s.locked("lock", func() { s.read(); s.write() })
	},
	"reads-early": func(s *sale) error {
		s.read()
		return s.locked("lock", func() { s.write(); s.commit() })
	},
	"locks-twice": func(s *sale) error {
		if err := s.locked("lock", s.read); err != nil {
			return err
		}
		return s.locked("lock", func() { s.write(); s.commit() })
	},
	"own-key": func(s *sale) error { return s.locked("lock:"+s.id, s.sell) },
	"always-deletes": func(s *sale) error {
		defer s.Del(ctx, "lock")
		err := s.try("lock")
		if err == nil {
			s.sell()
		}
		return err
	},
	"gets-then-deletes": func(s *sale) error {
		if err := s.try("lock"); err != nil {
			return err
		}
		if s.sell(); s.Get(ctx, "lock").Val() == s.id {
			s.Del(ctx, "lock")
		}
		return nil
	},
	"looks-then-sets": func(s *sale) error {
		if n, err := s.Exists(ctx, "lock").Result(); n > 0 || err != nil {
			return errBusy
		}
		if err := s.Set(ctx, "lock", s.id, s.ttl).Err(); err != nil {
			return err
		}
		s.sell()
		s.release("lock")
		return nil
	},
	"fails-open": func(s *sale) error {
		if err := s.try("lock"); errors.Is(err, errBusy) {
			return err
		}
		s.sell()
		s.release("lock")
		return nil
	},
	"ignores-timeout": func(s *sale) error {
		if err := s.wait("lock", 500*time.Millisecond); err != nil && !errors.Is(err, errBusy) {
			return err
		}
		s.sell()
		s.release("lock")
		return nil
	},
	"no-ttl": func(s *sale) error {
		s.ttl = 0
		return s.waitFor("lock")
	},
	"expires-later": func(s *sale) error {
		s.ttl = 0
		return s.locked("lock", func() {
			s.Expire(ctx, "lock", time.Minute)
			s.sell()
		})
	},
	"returns-early": func(s *sale) error {
		if err := s.try("lock"); err != nil {
			return err
		}
		if err := s.Incr(ctx, "visits").Err(); err != nil {
			return err
		}
		s.sell()
		s.release("lock")
		return nil
	},
}
