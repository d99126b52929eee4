package trial

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/locklab/internal/sim/event"
)

// ids are the random words that the clients have sent, each with the one that sent it first.
type ids map[string]id

type id struct {
	maker event.Client
	name  string
}

var (
	idSyntax   = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9A-Za-z+/_-]{16,}=*`)
	uuidSyntax = regexp.MustCompile(`^[0-9a-f]{8}-`)
	mixed      = regexp.MustCompile(`[0-9][A-Za-z].*[0-9]`)
)

func (ids ids) learn(cmd *event.Command, key string) {
	for _, args := range cmd.Parts {
		if event.IsScript(args) {
			args = args[2:]
		}
		for _, word := range idSyntax.FindAllString(strings.ReplaceAll(strings.Join(args, " "), key, " "), -1) {
			if _, known := ids[word]; known || !mixed.MatchString(word) {
				continue
			}
			name := "id-" + cmd.Client.Name()
			if uuidSyntax.MatchString(word) {
				name = "uu" + name
			}
			nth := 1
			for _, other := range ids {
				if other.maker == cmd.Client {
					nth++
				}
			}
			if nth > 1 {
				name += fmt.Sprint(nth)
			}
			ids[word] = id{cmd.Client, name}
		}
	}
}

// makers returns the clients whose ids the values hold.
func (ids ids) makers(values ...string) (makers []event.Client) {
	for _, word := range idSyntax.FindAllString(strings.Join(values, " "), -1) {
		if id, known := ids[word]; known && !slices.Contains(makers, id.maker) {
			makers = append(makers, id.maker)
		}
	}
	return makers
}

// named puts "lock" for the run's key, and a name such as uuid-A for each id.
func (d *Director) named(text string) string {
	pieces := strings.Split(text, d.key)
	for i, piece := range pieces {
		pieces[i] = idSyntax.ReplaceAllStringFunc(piece, func(word string) string {
			if id, known := d.ids[word]; known {
				return id.name
			}
			return word
		})
	}
	return strings.Join(pieces, "lock")
}
