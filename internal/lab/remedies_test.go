package lab

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tftriage/tftriage/internal/lab/provider"
)

// A remedy is a sequence of steps that carries out a workaround.
type remedy []func(*reporter)

// remedies holds a remedy for each of the catalog's workarounds that is proven.
var remedies = map[string]remedy{
	"add-assumed-block":           {addOmittedBlock, do("import"), apply},
	"align-constraints":           {do("providers"), relaxConstraint, do("init"), apply},
	"apply-again":                 {do("apply")},
	"check-after-crash":           {do("import")},
	"detach-first":                {destroyInOrder},
	"forget-gone":                 {do("state rm"), apply},
	"ignore-and-untaint":          {ignoreChanges, do("untaint")},
	"ignore-diff":                 {ignoreChanges},
	"ignore-json-diff":            {ignoreChanges},
	"ignore-replacement":          {ignoreChanges},
	"import-absent":               {do("import")},
	"import-existing":             {do("import")},
	"init-upgrade":                {do("init"), apply},
	"leave-out-dropped":           {leaveOut, do("untaint")},
	"lower-parallelism":           {do("apply")},
	"match-provider-version":      {allowNextRelease, do("init"), apply},
	"pin-last-good":               {pinNamedRelease, do("init"), apply},
	"plan-again":                  {do("plan")},
	"raise-timeout":               {raiseTimeout, do("untaint"), apply, createAfresh},
	"reimport-id":                 {do("state pull"), do("state rm"), do("import")},
	"reimport-identity":           {do("state pull"), do("state rm"), do("import")},
	"reimport-state":              {do("state pull"), do("state rm"), do("import")},
	"relock-provider":             {lockThisPlatform, initialise, apply},
	"remove-and-import":           {removeAndImport, apply},
	"return-to-newer":             {allowNextRelease, do("init")},
	"serialise-operations":        {do("apply")},
	"set-known-value":             {setEmptyList, apply},
	"set-non-null-value":          {setWantedValue, apply},
	"set-unknown-attribute":       {setWantedValue, do("untaint"), apply},
	"single-owner":                {dropRival},
	"stay-on-previous":            {pinCurrentRelease, do("init")},
	"target-keys":                 {applyUpstreamFirst},
	"target-upstream":             {startOver, applyUpstreamFirst},
	"tolerated-plan":              {apply},
	"tolerated-result":            {writeRemoteValue},
	"untaint-sensitive":           {ignoreChanges, do("untaint")},
	"untaint-unknown":             {do("untaint")},
	"use-accepted-value":          {setWantedValue, apply, setRealValueOutside, ignoreChanges},
	"wait-and-apply":              {untaintIfTainted, do("apply")},
	"write-default-block":         {writeRemoteBlock},
	"write-default-keep-resource": {writeRemoteValue},
	"write-default-value":         {writeRemoteValue},
	"write-empty-value":           {writeRemoteValue, do("untaint")},
	"write-planned-value":         {writePlannedValue, apply},
	"write-remote-value":          {writeRemoteValue},
	"write-server-case":           {writeRemoteValue},
	"write-server-order":          {writeRemoteValue},
	"write-server-value":          {writeRemoteValue, do("untaint")},
	"write-value-keep-resource":   {writeRemoteValue},
}

// do is the step that runs the advice's command that starts in this way.
func do(start string) func(*reporter) {
	return func(r *reporter) { r.do(start) }
}

// apply and initialise resume the work that the fault had stopped.
func apply(r *reporter)      { r.succeed("apply") }
func initialise(r *reporter) { r.succeed("init") }

// startOver is for advice that prevents a fault, and so needs a fresh deployment.
func startOver(r *reporter) {
	r.succeed("destroy")
	r.mustSurvive = nil
}

// createAfresh checks, in a copy, that the edited configuration also deploys from nothing.
func createAfresh(r *reporter) {
	fresh := r.fork(r.t)
	fresh.succeed("destroy")
	fresh.succeed("apply")
}

func untaintIfTainted(r *reporter) {
	if strings.Contains(r.pendingPlan(), "is tainted") {
		r.do("untaint")
	}
}

func applyUpstreamFirst(r *reporter) {
	args := r.command("apply -target")
	if args[1] == "-target" { // the bot could not tell which
		args[1] += "=" + r.other
	}
	r.succeed(args...)
	r.span("a plain apply", func(span string) bool { return span == string(r.tool)+" apply" })
	apply(r)
}

func writeRemoteValue(r *reporter) { r.set(r.literal(r.remoteFields()[r.attribute()])) }
func setWantedValue(r *reporter)   { r.set(r.literal(r.wanted)) }
func setEmptyList(r *reporter)     { r.set(r.snippet("[")) }
func addOmittedBlock(r *reporter)  { r.merge(r.address(), r.wanted) }

func writePlannedValue(r *reporter) {
	if len(r.report.Values) == 0 {
		r.t.Fatal("the report has no value")
	}
	r.set(strings.TrimPrefix(r.report.Values[0].Go, "cty.StringVal"))
}

func writeRemoteBlock(r *reporter) {
	var inside strings.Builder
	blocks, _ := r.remoteFields()[r.attribute()].([]any)
	if len(blocks) == 0 {
		r.t.Fatalf("the API has no block %s", r.attribute())
	}
	for name, value := range blocks[0].(map[string]any) {
		fmt.Fprintf(&inside, "%s = %s\n", name, r.literal(value))
	}
	r.merge(r.address(), block(r.attribute(), inside.String()))
}

func ignoreChanges(r *reporter) {
	r.merge(r.address(), block("lifecycle", r.snippet("ignore_changes =")))
}

func raiseTimeout(r *reporter) {
	r.merge(r.address(), block(r.snippet("timeouts"), `create = "10m"`))
}

func block(name, inside string) string { return name + " {\n" + inside + "\n}" }

// dropRival keeps the resource at fault as the one owner, and moves into it
// what the reporter wants to keep of the other.
func dropRival(r *reporter) {
	r.merge(r.address(), r.wanted)
	r.removeResource(r.other)
	r.do("state rm")
	apply(r)
}

func destroyInOrder(r *reporter) {
	r.acceptLoss()
	r.merge(r.other, r.snippet("depends_on")+" = ["+r.address()+"]")
	apply(r)
	r.succeed("destroy", "-target="+r.address())
	r.write(mainFile, "")
}

func allowNextRelease(r *reporter)  { r.require(">= " + string(provider.Next)) }
func pinCurrentRelease(r *reporter) { r.require(string(provider.Current)) }
func relaxConstraint(r *reporter)   { r.require(">= " + string(provider.Current)) }

func pinNamedRelease(r *reporter) {
	release := regexp.MustCompile(`\d+\.\d+\.\d+`).FindString(r.text)
	if release == "" {
		r.t.Fatalf("the advice names no release: %s", r.text)
	}
	r.require(release)
}

// lockThisPlatform has to name the mirror, since `providers lock` ignores the CLI
// configuration and would ask the registry.
func lockThisPlatform(r *reporter) {
	args := fill(r.command("providers lock"), "OS_ARCH", platform)
	r.succeed(append(args, "-fs-mirror="+mirrorDir())...)
}

func leaveOut(r *reporter) {
	r.editResource(r.address(), func(resource *hclwrite.Body) { resource.RemoveAttribute(r.attribute()) })
}

func setRealValueOutside(r *reporter) {
	fields := r.remoteFields()
	fields[r.attribute()] = "lua5.5"
	check(r.t, r.api.Update(r.kind(), fields["name"].(string), fields))
}

func removeAndImport(r *reporter) {
	removed := block(r.snippet("removed"), "from = acme_topic.main\n"+block(r.snippet("lifecycle"), r.snippet("destroy =")))
	imported := block(r.snippet("import"), "to = acme_event_topic.main\nid = \"events\"")
	r.write(mainFile, strings.Replace(r.read(mainFile), movedBlock, removed+"\n"+imported+"\n", 1))
}
