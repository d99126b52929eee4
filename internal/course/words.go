package course

// Words are what a learner is told, by name.
type Words map[string]string

var english = func() (w Words) {
	read("en.yaml", &w)
	read("go/en.yaml", &w)
	return w
}()

// Say returns the words of that name.
func (w Words) Say(name string) string { return w[name] }

// Hints returns those of a step or of an exercise, from a nudge to what to write.
func (w Words) Hints(name string) [3]string {
	return [3]string{w.Say(name + ".hint-1"), w.Say(name + ".hint-2"), w.Say(name + ".hint-3")}
}
