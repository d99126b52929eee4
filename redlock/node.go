package redlock

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/redis/go-redis/v9"
)

// A node is one server.
type node struct {
	rdb    redis.UniversalClient
	number int         // from 1
	slow   atomic.Bool // its last answer was late, or has not come
}

// newNodes cannot tell that two different clients lead to one server.
func newNodes(clients []redis.UniversalClient) (nodes []*node, _ error) {
	if len(clients) == 0 {
		return nil, errors.New("the lock has no nodes")
	}
	for i, rdb := range clients {
		value := reflect.ValueOf(rdb)
		if rdb == nil || value.Kind() == reflect.Pointer && value.IsNil() {
			return nil, fmt.Errorf("node %d is nil", i+1)
		}
		if value.Comparable() && slices.Index(clients, rdb) < i {
			return nil, fmt.Errorf("nodes %d and %d are the same client", slices.Index(clients, rdb)+1, i+1)
		}
		nodes = append(nodes, &node{rdb: rdb, number: i + 1})
	}
	return nodes, nil
}
