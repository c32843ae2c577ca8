package lab

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tftriage/tftriage/internal/lab/provider"
)

func TestScenarios(t *testing.T) {
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) { withEachTool(t, s.run) })
	}
}

func (s scenario) run(t *testing.T, tool tool) {
	config, err := os.ReadFile(filepath.Join("testdata", cmp.Or(s.config, s.name)+".tf"))
	check(t, err)
	broken := newWorkspace(t, tool, string(provider.Current), string(config))
	output := s.provoke(broken)

	for _, folk := range s.refutes {
		t.Run(folk.name, func(t *testing.T) { folk.test(broken.fork(t)) })
	}

	report := broken.explain(s, output)
	if len(report.Classes) == 0 || report.Classes[0].ID != s.class {
		t.Fatalf("classes = %v, want %s first", report.Classes, s.class)
	}
	for _, id := range s.proves {
		t.Run(id, func(t *testing.T) { s.prove(broken.fork(t), report, id) })
	}
}

// prove carries out one of the report's workarounds.
func (s scenario) prove(w *workspace, report report, id string) {
	given := slices.IndexFunc(report.Workarounds, func(advice workaround) bool { return advice.ID == id })
	if given < 0 {
		w.t.Fatalf("the bot did not give %s, but %v", id, report.Workarounds)
	}
	r := &reporter{
		workspace: w, knowledge: s.knowledge, report: report,
		text: report.Workarounds[given].Text, mustSurvive: w.objects(),
	}
	w.t.Log("advice:", r.text)
	for _, step := range remedies[id] {
		step(r)
	}
	w.wantCleanPlan()
	if destroyed := w.destroyedSince(r.mustSurvive); len(destroyed) > 0 {
		w.t.Errorf("the workaround destroyed %v", destroyed)
	}
}
