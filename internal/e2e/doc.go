// Package e2e tests the built binary as GitHub and an operator meet it: through
// webhooks, a fake GitHub's state, signals and the command line.
//
// A test makes a world (world_test.go), plays the people in it, waits (waits_test.go),
// and looks at what the App wrote. Tests run in parallel, each with its own processes
// (process_test.go), database and fake GitHub.
//
// The benchmarks are the load and fault harness. Each runs its scenario once, so give
// them -benchtime=1x. For "sqlite", put "postgres" to use a server of the harness's
// own, which needs initdb and pg_ctl on PATH.
//
//	go test ./internal/e2e -run '^$' -benchtime=1x -bench Flood/sqlite
//	go test ./internal/e2e -run '^$' -benchtime=1x -bench Idle/sqlite
//	go test ./internal/e2e -run '^$' -benchtime=1x -bench Chaos/sqlite
//	TFTRIAGE_BENCH_GIT_DIR=PATH go test ./internal/e2e -run '^$' -benchtime=1x -bench RealProvider
package e2e
