package lab

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tftriage/tftriage/internal/lab/provider"
	"github.com/tftriage/tftriage/internal/lab/remote"
)

// Each of these brings a fault about, and returns what the user would paste.

func failedApply(w *workspace) string { return w.fail("apply") }

// failedApplyWithLog turns the log on, the only place where OpenTofu 1.11 prints
// a provider's stack trace.
func failedApplyWithLog(w *workspace) string {
	logged := *w
	logged.logLevel = "error"
	return logged.fail("apply")
}

func failedApplyWithoutTrace(w *workspace) string {
	output, _, _ := strings.Cut(w.fail("apply"), "Stack trace from")
	return output
}

func planAfterApply(w *workspace) string {
	w.succeed("apply")
	return w.pendingPlan()
}

func failedPlanAfterApply(w *workspace) string {
	w.succeed("apply")
	return w.fail("plan")
}

func planAfterMove(from, to provider.Release) func(*workspace) string {
	return func(w *workspace) string {
		w.install(from)
		w.succeed("apply")
		w.install(to)
		return w.fail("plan")
	}
}

func raiseSeverity(w *workspace) string {
	w.succeed("apply")
	w.merge("acme_alarm.main", `severity = "high"`)
	applied := w.succeed("apply")
	w.pendingPlan()
	return applied
}

func raiseConstraint(w *workspace) string {
	w.require(">= " + string(provider.Next))
	return w.fail("init")
}

func addDemandingModule(w *workspace) string {
	check(w.t, os.Mkdir(filepath.Join(w.dir, "child"), 0o700))
	w.write("child/versions.tf", strings.Replace(w.read("versions.tf"), string(provider.Current), ">= "+string(provider.Next), 1))
	w.write(mainFile, w.read(mainFile)+"\n"+block(`module "child"`, `  source = "./child"`)+"\n")
	return w.fail("init", "-upgrade")
}

// swapChecksum leaves a fresh checkout whose lock file knows only another platform's package.
func swapChecksum(w *workspace) string {
	const lockFile = ".terraform.lock.hcl"
	w.write(lockFile, regexp.MustCompile(`h1:[^"]+`).ReplaceAllString(w.read(lockFile), "h1:"+strings.Repeat("A", 43)+"="))
	check(w.t, os.RemoveAll(filepath.Join(w.dir, ".terraform")))
	return w.fail("init")
}

func createByHandThenApply(w *workspace) string {
	check(w.t, w.api.Create("topic", "events", remote.Fields{"name": "events"}))
	return w.fail("apply")
}

func importByWrongID(w *workspace) string {
	check(w.t, w.api.Create("user", "deploy", remote.Fields{"name": "deploy"}))
	return w.fail("import", "acme_user.main", "user:deploy")
}

func deleteByHandThenPlan(w *workspace) string {
	w.succeed("apply")
	check(w.t, w.api.Delete("topic", "events"))
	return w.fail("plan")
}

// destroyNetwork targets the network, since a whole destroy would race with the subnet's.
func destroyNetwork(w *workspace) string {
	w.succeed("apply")
	return w.fail("destroy", "-target=acme_network.main")
}

func retitleDashboard(w *workspace) string {
	w.succeed("apply")
	w.merge("acme_dashboard.main", `title = "Revenue"`)
	return w.fail("apply")
}

// warningsOf pastes the three lines of the log that tell of a tolerated fault.
func warningsOf(command, fault string) func(*workspace) string {
	return func(w *workspace) string {
		logged := *w
		logged.logLevel = "warn"
		return regexp.MustCompile(`.*` + fault + `.*\n.*\n.*`).FindString(logged.succeed(command))
	}
}

func planWithIdentities(w *workspace) string {
	if !strings.Contains(w.succeed("providers", "schema", "-json"), "resource_identity_schemas") {
		w.t.Skip("this version has no resource identities")
	}
	return planAfterMove(provider.Current, provider.Next)(w)
}

const movedBlock = "moved {\n  from = acme_topic.main\n  to   = acme_event_topic.main\n}\n"

func moveToNewType(w *workspace) string {
	w.succeed("apply")
	w.write(mainFile, strings.Replace(w.read(mainFile), "acme_topic", "acme_event_topic", 1)+movedBlock)
	return w.fail("plan")
}
