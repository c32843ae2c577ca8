package lab

import "strings"

// folkAdvice is what people tell each other to try. Its test shows that it does
// harm, or nothing, as the catalog says.
type folkAdvice struct {
	name string
	test func(*workspace)
}

var (
	secondApplyFails = folkAdvice{"a second apply fails", func(w *workspace) {
		w.fail("apply")
	}}
	secondApplyDestroys = folkAdvice{"a second apply destroys the object and fails", func(w *workspace) {
		w.wantLoss(func() { w.fail("apply") })
	}}
	secondApplyConflicts = folkAdvice{"a second apply conflicts with the first", func(w *workspace) {
		w.failWith("AlreadyExists", "apply")
	}}
	untaintAloneFails = folkAdvice{"untaint alone fails again", func(w *workspace) {
		w.succeed("untaint", "acme_dns_record.main")
		w.failWith("inconsistent result", "apply")
	}}
	ignoreAloneDestroys = folkAdvice{"ignore_changes alone destroys the object and fails", func(w *workspace) {
		w.merge("acme_dns_record.main", block("lifecycle", "ignore_changes = [ttl_policy]"))
		w.wantLoss(func() { w.failWith("inconsistent result", "apply") })
	}}
	settingAloneDestroys = folkAdvice{"setting the attribute without untaint destroys the object", func(w *workspace) {
		w.merge("acme_certificate.main", `key_type = "ecdsa"`)
		w.wantLoss(func() { w.succeed("apply") })
	}}
	ignoreOnCreateFails = folkAdvice{"ignore_changes does not help on create", func(w *workspace) {
		w.merge("acme_queue.main", block("lifecycle", "ignore_changes = [retention]"))
		w.failWith("invalid plan", "apply")
	}}
	orderingFailsAgain = folkAdvice{"depends_on and parallelism do not help", func(w *workspace) {
		w.succeed("destroy")
		w.merge("acme_route.main", "depends_on = [acme_endpoint.origin]")
		w.failWith("inconsistent final plan", "apply", "-parallelism=1")
	}}
	emptyBlockLeavesDiff = folkAdvice{"an empty block leaves the diff", func(w *workspace) {
		w.merge("acme_disk.main", "encryption {}")
		w.pendingPlan()
	}}
	applyingReplacesForever = folkAdvice{"applying destroys the object and plans to again", func(w *workspace) {
		w.wantLoss(func() { w.succeed("apply") })
		w.pendingPlan()
	}}
	preventDestroyOnlyFails = folkAdvice{"prevent_destroy turns the plan into an error", func(w *workspace) {
		w.merge("acme_database.main", block("lifecycle", "prevent_destroy = true"))
		w.failWith("cannot be destroyed", "plan")
	}}
	removalAloneDestroys = folkAdvice{"removing an owner without state rm deletes the object", func(w *workspace) {
		w.removeResource("acme_setting.debugging")
		w.wantLoss(func() { w.run("apply") })
	}}
	forgettingAloneDropsRule = folkAdvice{"state rm alone lets the other owner delete the rule", func(w *workspace) {
		w.removeResource("acme_firewall_rule.ssh")
		w.succeed("state", "rm", "acme_firewall_rule.ssh")
		w.succeed("apply")
		if rules := w.objects()["firewall.edge"].Fields["rule"].([]any); len(rules) != 1 {
			w.t.Errorf("rules = %v, want only the inline one", rules)
		}
	}}
	upgradeAloneFails = folkAdvice{"init -upgrade alone fails", func(w *workspace) {
		w.failWith("constraints", "init", "-upgrade")
	}}
	skippingRefreshFails = folkAdvice{"skipping the refresh does not help", func(w *workspace) {
		w.failWith("newer provider version", "plan", "-refresh=false")
	}}
)

func (w *workspace) failWith(phrase string, args ...string) {
	w.t.Helper()
	if !strings.Contains(w.fail(args...), phrase) {
		w.t.Errorf("the error does not say %q", phrase)
	}
}

func (w *workspace) wantLoss(act func()) {
	w.t.Helper()
	before := w.objects()
	act()
	if len(w.destroyedSince(before)) == 0 {
		w.t.Error("no remote object was destroyed")
	}
}
