package record

import (
	"context"
	"maps"
	"slices"

	"github.com/tftriage/tftriage/internal/git"
)

// graph is the shape of a clone's history. Its ints index commits, except where
// they are called positions, which index main.
type graph struct {
	commits []git.Commit
	byHash  map[string]int
	// main holds the default branch's first parents, oldest first.
	main []int
	// arrival is the position that brought each commit to the default branch, or -1.
	arrival []int
	// base is the last position that each commit contains, or -1.
	base []int
	// branches holds each tagged commit's ancestors beyond its base, and side all of those.
	branches map[string][]int
	side     []int
}

func readGraph(ctx context.Context, repo git.Repo, head string, tags []git.Tag) (*graph, error) {
	tips := []string{head}
	for _, tag := range tags {
		tips = append(tips, tag.Commit)
	}
	commits, err := repo.Commits(ctx, tips)
	if err != nil {
		return nil, err
	}
	g := &graph{
		commits: commits, byHash: make(map[string]int, len(commits)), branches: map[string][]int{},
		arrival: slices.Repeat([]int{-1}, len(commits)), base: slices.Repeat([]int{-1}, len(commits)),
	}
	for i, c := range commits {
		g.byHash[c.Hash] = i
	}
	g.main = []int{g.byHash[head]}
	for c := commits[g.main[0]]; len(c.Parents) > 0; c = commits[g.main[len(g.main)-1]] {
		g.main = append(g.main, g.byHash[c.Parents[0]])
	}
	slices.Reverse(g.main)
	for position, i := range g.main {
		g.base[i] = position
		g.walk(i, func(ancestor int) bool {
			if g.arrival[ancestor] >= 0 {
				return false
			}
			g.arrival[ancestor] = position
			return true
		})
	}
	for i, c := range commits {
		for _, parent := range c.Parents {
			g.base[i] = max(g.base[i], g.base[g.byHash[parent]])
		}
	}
	g.findBranches(tags)
	return g, nil
}

func (g *graph) findBranches(tags []git.Tag) {
	side := map[int]bool{}
	for _, tag := range tags {
		tip, branch := g.byHash[tag.Commit], map[int]bool{}
		g.walk(tip, func(i int) bool {
			if branch[i] || g.arrival[i] >= 0 && g.arrival[i] <= g.base[tip] {
				return false
			}
			branch[i] = true
			return true
		})
		maps.DeleteFunc(branch, func(i int, _ bool) bool { return len(g.commits[i].Parents) > 1 })
		maps.Copy(side, branch)
		g.branches[tag.Commit] = slices.Sorted(maps.Keys(branch))
	}
	g.side = slices.Sorted(maps.Keys(side))
}

// walk visits a commit, and the parents of each commit for which visit returns true.
func (g *graph) walk(start int, visit func(int) bool) {
	for stack := []int{start}; len(stack) > 0; {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if visit(i) {
			for _, parent := range g.commits[i].Parents {
				stack = append(stack, g.byHash[parent])
			}
		}
	}
}
