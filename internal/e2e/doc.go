// Package e2e tests the built binary as GitHub and an operator meet it: through
// webhooks, a fake GitHub's state, signals and the command line.
//
// A test makes a world (world_test.go), plays the people in it, waits (waits_test.go),
// and looks at what the App wrote. Tests run in parallel, each with its own processes
// (process_test.go), database and fake GitHub.
//
// The benchmarks are the load and fault harness. Each runs its scenario once;
// docs/measurements.md has their commands and results.
package e2e
