package concern

import (
	"maps"
	"slices"
)

// A spread gives the chance of each whole number, from least upward.
type spread struct {
	least   int
	chances []float64
}

// negligible is a chance so small that a sum leaves it out. That keeps a sum of thousands of occasions quick.
const negligible = 1e-40

// certain returns the spread that is always n.
func certain(n int) spread { return spread{n, []float64{1}} }

// sometimes returns the spread that is n with some chance, and otherwise 0. n must be above 0.
func sometimes(n int, chance float64) spread {
	s := spread{0, make([]float64, n+1)}
	s.chances[0], s.chances[n] = 1-chance, chance
	return s
}

// weighted returns the spread in which each number's chance is in proportion to its weight. There must be a weight above 0.
func weighted(weights map[int]float64) spread {
	numbers := slices.Sorted(maps.Keys(weights)) // so that the total is rounded in the same way each time
	s, total := spread{numbers[0], make([]float64, numbers[len(numbers)-1]-numbers[0]+1)}, 0.0
	for _, n := range numbers {
		total += weights[n]
	}
	for _, n := range numbers {
		s.chances[n-s.least] = weights[n] / total
	}
	return s
}

// plus returns the spread of the sum of two independent numbers.
func (s spread) plus(t spread) spread {
	sum := spread{s.least + t.least, make([]float64, len(s.chances)+len(t.chances)-1)}
	for j, q := range t.chances {
		for i, p := range s.chances {
			sum.chances[i+j] += p * q
		}
	}
	for sum.chances[0] < negligible {
		sum.least, sum.chances = sum.least+1, sum.chances[1:]
	}
	for sum.chances[len(sum.chances)-1] < negligible {
		sum.chances = sum.chances[:len(sum.chances)-1]
	}
	return sum
}

// negated returns the spread of the number with its sign changed.
func (s spread) negated() spread {
	negated := spread{-(s.least + len(s.chances) - 1), slices.Clone(s.chances)}
	slices.Reverse(negated.chances)
	return negated
}

// atLeast returns the chance of n or more.
func (s spread) atLeast(n int) (chance float64) {
	for _, p := range s.chances[min(max(n-s.least, 0), len(s.chances)):] {
		chance += p
	}
	return min(chance, 1)
}

func (s spread) meanAndVariance() (mean, variance float64) {
	for i, p := range s.chances {
		mean += p * float64(s.least+i)
	}
	for i, p := range s.chances {
		off := float64(s.least+i) - mean
		variance += p * off * off
	}
	return mean, variance
}
