package course

import "example.com/locklab/prodlock"

// Prodlock is the lock to ship. It is no lesson, and so is not one of [Stages].
var Prodlock = Stage{Name: "prodlock", New: prodlock.New, Base: 8, Idea: "stage 8, made to hold under load"}
