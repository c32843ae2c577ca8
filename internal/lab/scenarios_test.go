package lab

import "github.com/tftriage/tftriage/internal/lab/provider"

// A scenario is one fault, met by a user of the Current release.
type scenario struct {
	name string
	// config is a file of testdata, without ".tf". It defaults to name.
	config string
	// provoke brings the fault about, and returns the output that shows it.
	provoke func(*workspace) string
	// words are the reporter's own, for a fault that the output does not show alone.
	words string
	knowledge
	// withSource gives the bot a clone, for advice that needs the schema.
	withSource bool
	// settings is the repository's settings file, if it has one.
	settings string

	class string
	// proves lists workarounds that the bot must give, and that must work.
	proves []string
	// refutes lists folk advice that the catalog warns of.
	refutes []folkAdvice
}

// knowledge is what the reporter knows and the bot cannot.
type knowledge struct {
	// importID is needed where it is not the object's name.
	importID string
	// other is the address of the second resource that is involved.
	other string
	// wanted is a value or a block that the reporter is content with.
	wanted string
}

const staysPending = "Nothing has changed since the last apply, but this comes back in every plan."

// firewallOwners names the lab's pair of owners, as the catalog names those of real providers.
const firewallOwners = `classes:
  - id: conflicting-ownership
    title: Two resources manage the same object
    rules: [{when: {overlap: {inline: {acme_firewall.rule: [acme_firewall_rule]}}}}]
    workarounds: [{id: single-owner}]
`

var scenarios = []scenario{
	{
		name: "unknown-input", provoke: failedApply, knowledge: knowledge{other: "acme_endpoint.origin"},
		class: "inconsistent-final-plan", proves: []string{"apply-again", "target-upstream"},
		refutes: []folkAdvice{orderingFailsAgain},
	},
	{
		name: "result-letter-case", provoke: failedApply,
		class: "inconsistent-result", proves: []string{"write-server-value", "ignore-and-untaint"},
		refutes: []folkAdvice{secondApplyDestroys, untaintAloneFails, ignoreAloneDestroys},
	},
	{
		name: "result-null-to-empty", provoke: failedApply,
		class: "inconsistent-result", proves: []string{"write-empty-value"}, refutes: []folkAdvice{secondApplyDestroys},
	},
	{
		name: "result-absent", provoke: failedApply,
		class: "inconsistent-result", proves: []string{"import-absent"}, refutes: []folkAdvice{secondApplyConflicts},
	},
	{
		name: "result-sensitive", provoke: failedApply,
		class: "inconsistent-result", proves: []string{"untaint-sensitive"}, refutes: []folkAdvice{secondApplyDestroys},
	},
	{
		name: "result-dropped", provoke: failedApply,
		class: "inconsistent-result", proves: []string{"leave-out-dropped"}, refutes: []folkAdvice{secondApplyDestroys},
	},
	{
		name: "result-stale-time", provoke: retitleDashboard,
		class: "inconsistent-result", proves: []string{"plan-again"},
	},
	{
		name: "result-tolerated", config: "diff-letter-case", provoke: warningsOf("apply", "unexpected new value"),
		class: "inconsistent-result", proves: []string{"tolerated-result"},
	},
	{
		name: "plan-tolerated", provoke: warningsOf("plan", "invalid plan"),
		class: "invalid-plan", proves: []string{"tolerated-plan"},
	},
	{
		name: "identity-respelled", config: "ledger", provoke: planWithIdentities,
		class: "identity-change", proves: []string{"reimport-identity"}, withSource: true,
	},
	{
		name: "moved-to-new-type", config: "topic", provoke: moveToNewType,
		class: "unsupported-move", proves: []string{"remove-and-import"},
	},
	{
		name: "null-into-string", provoke: failedApply, knowledge: knowledge{wanted: "north"},
		class: "value-conversion", proves: []string{"set-non-null-value"},
	},
	{
		name: "diff-white-space", provoke: planAfterApply, words: staysPending,
		class: "perpetual-diff", proves: []string{"write-remote-value"},
	},
	{
		name: "replace-default", provoke: planAfterApply,
		class: "unexpected-replacement", proves: []string{"write-default-keep-resource", "ignore-replacement"},
	},
	{
		name: "planned-default", provoke: failedApply,
		class: "invalid-plan", proves: []string{"write-planned-value"}, refutes: []folkAdvice{ignoreOnCreateFails},
	},
	{
		name: "never-computed", provoke: failedApply, knowledge: knowledge{wanted: "ecdsa"},
		class: "unknown-after-apply", proves: []string{"untaint-unknown", "set-unknown-attribute"},
		refutes: []folkAdvice{secondApplyDestroys, settingAloneDestroys},
	},
	{
		name: "unknown-into-slice", provoke: failedApply,
		class: "value-conversion", proves: []string{"set-known-value"}, refutes: []folkAdvice{secondApplyFails},
	},
	{
		name: "panic-in-create", provoke: failedApplyWithLog, knowledge: knowledge{wanted: `scheduling { priority = "normal" }`},
		class: "crash", proves: []string{"add-assumed-block"}, refutes: []folkAdvice{secondApplyConflicts},
	},
	{
		name: "panic-without-trace", config: "panic-in-create", provoke: failedApplyWithoutTrace,
		class: "crash", proves: []string{"check-after-crash"},
	},
	{
		name: "diff-letter-case", provoke: planAfterApply,
		class: "perpetual-diff", proves: []string{"write-server-case", "ignore-diff"},
	},
	{
		name: "diff-default-block", provoke: planAfterApply, words: staysPending,
		class: "perpetual-diff", proves: []string{"write-default-block", "ignore-diff"}, refutes: []folkAdvice{emptyBlockLeavesDiff},
	},
	{
		name: "diff-default-value", provoke: planAfterApply, words: staysPending,
		class: "perpetual-diff", proves: []string{"write-default-value", "ignore-diff"},
	},
	{
		name: "diff-json", provoke: planAfterApply,
		class: "perpetual-diff", proves: []string{"ignore-json-diff"},
	},
	{
		name: "diff-order", provoke: planAfterApply, words: staysPending,
		class: "perpetual-diff", proves: []string{"write-server-order", "ignore-diff"},
	},
	{
		name: "replace-letter-case", provoke: planAfterApply,
		class: "unexpected-replacement", proves: []string{"write-value-keep-resource", "ignore-replacement"},
		refutes: []folkAdvice{applyingReplacesForever, preventDestroyOnlyFails},
	},
	{
		name: "update-not-sent", provoke: raiseSeverity,
		words: "The apply succeeds, but the new severity is never sent and the alarm keeps the old one.",
		class: "update-ignored",
	},
	{
		name: "two-owners", provoke: planAfterApply, words: staysPending, knowledge: knowledge{other: "acme_setting.debugging"},
		class: "conflicting-ownership", proves: []string{"single-owner"}, refutes: []folkAdvice{removalAloneDestroys},
	},
	{
		name: "inline-and-standalone", provoke: planAfterApply,
		settings:  firewallOwners,
		knowledge: knowledge{other: "acme_firewall_rule.ssh", wanted: `rule { port = "22" }`},
		words:     "The inline rule block and the standalone rule resource keep overwriting each other.",
		class:     "conflicting-ownership", proves: []string{"single-owner"}, refutes: []folkAdvice{forgettingAloneDropsRule},
	},
	{
		name: "argument-too-new", provoke: failedApply,
		class: "schema-mismatch", proves: []string{"match-provider-version"},
	},
	{
		name: "value-too-new", provoke: failedApply, knowledge: knowledge{wanted: "lua5.4"},
		class: "strict-validation", proves: []string{"use-accepted-value"},
	},
	{
		name: "value-dropped", provoke: failedApply, words: "This worked in 2.3.0 and broke in 2.4.0.",
		class: "strict-validation", proves: []string{"pin-last-good"},
	},
	{
		name: "lock-behind-constraint", config: "topic", provoke: raiseConstraint,
		class: "provider-install", proves: []string{"init-upgrade"},
	},
	{
		name: "contradicting-constraints", config: "topic", provoke: addDemandingModule,
		class: "provider-install", proves: []string{"align-constraints"}, refutes: []folkAdvice{upgradeAloneFails},
	},
	{
		name: "lock-from-elsewhere", config: "topic", provoke: swapChecksum,
		class: "provider-install", proves: []string{"relock-provider"},
	},
	{
		name: "state-from-newer", config: "volume", provoke: planAfterMove(provider.Next, provider.Current),
		class: "state-upgrade", proves: []string{"return-to-newer"}, refutes: []folkAdvice{skippingRefreshFails},
	},
	{
		name: "state-without-upgrader", config: "volume", provoke: planAfterMove(provider.Current, provider.Next),
		class: "state-upgrade", proves: []string{"stay-on-previous", "reimport-state"}, withSource: true,
	},
	{
		name: "made-by-hand", config: "topic", provoke: createByHandThenApply,
		class: "already-exists", proves: []string{"import-existing"},
	},
	{
		name: "wrong-import-id", config: "result-absent", provoke: importByWrongID,
		class: "import-failure",
	},
	{
		name: "deleted-by-hand", config: "topic", provoke: deleteByHandThenPlan,
		words: "Someone deleted the topic in the console, and now I cannot plan.",
		class: "gone-on-read", proves: []string{"forget-gone"},
	},
	{
		name: "id-letter-case", provoke: failedPlanAfterApply, knowledge: knowledge{importID: "/vaults/keys"},
		class: "id-parsing", proves: []string{"reimport-id"}, withSource: true,
	},
	{
		name: "not-propagated", provoke: failedApply, words: "This only happens sometimes, and only for a new topic.",
		class: "eventual-consistency", proves: []string{"wait-and-apply"},
	},
	{
		name: "read-too-soon", provoke: failedApply,
		class: "eventual-consistency", proves: []string{"wait-and-apply"}, refutes: []folkAdvice{secondApplyDestroys},
	},
	{
		name: "busy", provoke: failedApply,
		class: "eventual-consistency", proves: []string{"serialise-operations"},
	},
	{
		name: "throttled", provoke: failedApply,
		class: "throttling", proves: []string{"lower-parallelism"},
	},
	{
		name: "slow-create", provoke: failedApply,
		class: "timeout", proves: []string{"raise-timeout"}, withSource: true, refutes: []folkAdvice{secondApplyDestroys},
	},
	{
		name: "hidden-dependency", provoke: destroyNetwork, knowledge: knowledge{other: "acme_subnet.web"},
		class: "delete-blocked", proves: []string{"detach-first"},
	},
	{
		name: "unknown-for-each", provoke: failedApply, knowledge: knowledge{other: "acme_endpoint.origin"},
		class: "config-error", proves: []string{"target-keys"},
	},
}
