package similar_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

// pair is two issues, the day on which the later opens, and the rule that must claim, if any.
type pair struct {
	earlier, later text
	onDay          int
	rule           string
}

func expectPairs(t *testing.T, pairs map[string]pair) {
	t.Helper()
	for name, p := range pairs {
		expectRule(t, name, atOpening(indexOf(p.earlier.on(t, 1)), p.later.on(t, p.onDay)), p.rule)
	}
}

func (x text) replacing(old, with string) text {
	return text{strings.ReplaceAll(x.title, old, with), strings.ReplaceAll(x.body, old, with)}
}

func refused(attribute, allowed, value string) text {
	return failed(fmt.Sprintf("expected %s to be one of [%s], got %s", attribute, allowed, value)).replacing("acme_function", "acme_cluster")
}

func TestTheResourceAndTheValueDecide(t *testing.T) {
	nine := refused("engine_version", `"7" "8"`, "9")
	example := requested("Our new database", "See below.\n\n```hcl\nresource \"acme_cluster\" \"x\" {\n  flavour = \"otter\"\n}\n```")
	tooLow := failed("expected pool.0.min_size to be in the range (1 - 50), got 0")
	expectPairs(t, map[string]pair{
		"a longer list":           {nine, refused("engine_version", `"7" "8" "8.5"`, "9.0"), 400, rule.DuplicateValue},
		"another value":           {nine, refused("engine_version", `"7" "8"`, "10"), 3, ""},
		"another resource":        {nine, nine.replacing("acme_cluster", "acme_disk"), 3, ""},
		"a request, then a bug":   {requested("Support engine v9", "It is out."), nine, 200, rule.DuplicateValue},
		"a bug, then a request":   {nine, requested("Allow engine version 9", "It is out."), 200, rule.DuplicateValue},
		"the version before":      {requested("Allow engine version 8", "It is out."), nine.titled("Engine version takes 7 or 8 but not 9"), 200, ""},
		"another thing's number":  {requested("Support 9 replicas", "We need more."), nine, 3, ""},
		"two requests":            {requested("Allow engine version 8", "It is out."), requested("Allow engine version 9", "It is out."), 3, ""},
		"a value in two words":    {requested("Add the Turbo Max tier", "It is cheaper."), refused("tier", `"Basic"`, "Turbo_Max"), 200, rule.DuplicateValue},
		"a value in an example":   {example, refused("flavour", `"mink"`, "otter"), 200, rule.DuplicateValue},
		"a value in a sentence":   {requested("More flavours", "We are after `Sea_Otter`."), refused("flavour", `"mink"`, "sea_otter"), 200, rule.DuplicateValue},
		"another in a sentence":   {requested("More flavours", "We are after `stoat`."), refused("flavour", `"mink"`, "otter"), 200, ""},
		"a bug without its error": {text{"[Bug]: our database cannot be made", "```hcl\nresource \"acme_cluster\" \"x\" {\n  flavour = \"otter\"\n}\n```"}, refused("flavour", `"mink"`, "otter"), 200, rule.DuplicateValue},
		"a range that grew":       {tooLow, tooLow.replacing("50", "99"), 200, rule.DuplicateValue},
	})
}

func TestAnErrorIsKnownByItsCause(t *testing.T) {
	const cause = "Warm slots cannot be combined with a private ingress on burstable plans."
	wrapped := failed(`creating Function "a": functions.Client#Create: Failure sending request: StatusCode=400 -- Original Error: Code="SlotConflict" Message="` + cause + `"`)
	rewrapped := failed(`updating Function (Name: "b"): performing Update: unexpected status 400 (400 Bad Request) with error: SlotConflict: ` + cause)
	const owner = `removing user %[1]s: role "%[1]s" still owns tables or shared sequences and cannot be dropped`
	expectPairs(t, map[string]pair{
		"another SDK":          {wrapped, rewrapped, 400, rule.DuplicateError},
		"another cause":        {rewrapped, rewrapped.replacing(cause, "The subnet is delegated to another service in this region."), 3, ""},
		"a title's word":       {rewrapped.titled("Burstable plans"), rewrapped.replacing("burstable", "elastic"), 400, ""},
		"another code":         {wrapped, rewrapped.replacing("SlotConflict", "PlanConflict"), 3, ""},
		"a name left bare":     {failed(fmt.Sprintf(owner, "walrus")), failed(fmt.Sprintf(owner, "heron")), 400, rule.DuplicateError},
		"its data source":      {rewrapped, rewrapped.replacing("with acme_function", "with data.acme_function"), 400, ""},
		"only a long preamble": {failed("waiting for the warm slot swap of private Function (a): EOF"), failed("waiting for the warm slot swap of private Function (a): disk is full"), 400, ""},
	})
}

func TestTheNameThatAnErrorComplainsOfDecides(t *testing.T) {
	const boilerplate = "creating Function %q: unexpected status 400 with error: InvalidRequest: The service could not honour " +
		"this deployment because %s is unavailable under the current hosting plan. Consult the portal and retry later."
	about := func(function, name string) text { return failed(fmt.Sprintf(boilerplate, function, name)) }
	configured := func(name string) text {
		x := about("a", "'"+name+"'")
		x.body += "\n```hcl\nresource \"acme_function\" \"x\" {\n  pool_name = \"" + name + "\"\n}\n```"
		return x
	}
	detailed := func(field string) text {
		return failed(`creating Function: googleapi: Error 400: The deployment request contains an unusable hosting argument. Details: [{"field": "` + field + `"}]`)
	}
	expectPairs(t, map[string]pair{
		"the same name":          {about("a", "'warmSlots'"), about("b", `"WarmSlots"`), 3, rule.DuplicateError},
		"quoted":                 {about("a", "'warmSlots'"), about("b", "'privateIngress'"), 3, ""},
		"bare":                   {about("a", "slotCount"), about("b", "slotLimit"), 3, ""},
		"a constant":             {about("a", "WARM"), about("b", "COLD"), 3, ""},
		"a permission":           {about("a", "fn:GetSlot"), about("b", "fn:PutSlot"), 3, ""},
		"a type":                 {about("a", "Acme.Web/slots"), about("b", "Acme.Web/domains"), 3, ""},
		"in the details":         {detailed("spec.slots"), detailed("spec.ingress"), 3, ""},
		"hyphens, in the titles": {about("a", "warm-slots").titled("No warm-slots"), about("b", "cold-boot").titled("No cold-boot"), 3, ""},
		"generated names":        {about("a", "'pool-7'"), about("b", "'web01'"), 3, rule.DuplicateError},
		"the object's own name":  {about("walrus", "'walrus'"), about("heron", "'heron'"), 3, rule.DuplicateError},
		"configured names":       {configured("walrus"), configured("heron"), 3, rule.DuplicateError},
	})
}

func TestAMessageThatSeveralResourcesGetIsNotEnough(t *testing.T) {
	stock := failed("creating: the backend hit an unplanned condition and gave up processing")
	index := indexOf(stock.on(t, 1))
	expectDuplicates(t, atOpening(index, stock.titled("Large archives").on(t, 400)), 1)
	index.Put(stock.replacing("acme_function", "acme_disk").on(t, 2))
	expectDuplicates(t, atOpening(index, stock.titled("Large archives").on(t, 400)))
}

func TestALineMayMoveInAHelperButNotFarInAnOperation(t *testing.T) {
	inZone := func(function string, line int) text {
		return panicked(function, line).titled("acme_zone crashes")
	}
	expectPairs(t, map[string]pair{
		"a helper":           {inZone("flattenPeers", 40), inZone("flattenPeers", 300), 400, rule.DuplicateCrash},
		"an operation, near": {inZone("resourceZoneRead", 40), inZone("resourceZoneRead", 52), 100, rule.DuplicatePartial},
		"an operation, far":  {inZone("resourceZoneRead", 40), inZone("resourceZoneRead", 300), 100, ""},
	})
}

func TestRequestsForOneThing(t *testing.T) {
	drain := requested("Support drain timeout in acme_cluster", "A drain timeout lets slow pods finish.")
	newType := requested("New Resource: acme_cluster", "Nothing manages them yet.")
	expectPairs(t, map[string]pair{
		"an API's spelling": {drain, requested("Add drainTimeout", "Slow pods need the drain timeout."), 400, rule.DuplicateRequest},
		"a follow-up":       {drain, requested("Remove the default drain timeout", "The drain timeout of slow pods should be unset."), 400, ""},
		"the data source":   {drain, drain.titled("Support drain timeout in data source acme_cluster"), 3, ""},
		"a whole type":      {newType, requested("Support for acme_cluster", "We click them together by hand."), 400, rule.DuplicateRequest},
		"part of a type":    {newType, drain, 3, ""},
	})
}

func TestProseNamesATypeAndAnAttributeInPlainWords(t *testing.T) {
	pasted := planned("acme_zone: perpetual diff on log_target", `+ log_target = "archive"`)
	plain := text{"Zones have a perpetual diff on their log targets", "Every plan adds the log target again."}
	if got := atOpening(indexOf(plain.on(t, 1)), pasted.on(t, 100)); len(got.Duplicates) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestAShortOrSharedMessageNeedsMore(t *testing.T) {
	short := failed("Field 'burstQuota' is absent from type 'Throttle'").titled("burstQuota is absent")
	unplaced := text{"Throttle has no burstQuota", "```\nError: Field 'burstQuota' is absent from type 'Throttle'\n```"}
	stock := failed("reading Function: context deadline exceeded")
	segment := failed(`parsing the ID: stray segment "ledger/entry" present after the final name`).titled(`Stray segment "ledger/entry" when parsing`)
	elsewhere := segment.replacing("acme_function", "acme_disk")
	expectPairs(t, map[string]pair{
		"a short message of its own":     {unplaced, short, 400, rule.DuplicatePartial},
		"a stock phrase":                 {stock, stock, 400, ""},
		"in another resource, that week": {segment, elsewhere, 5, rule.DuplicatePartial},
		"in another resource, later":     {segment, elsewhere, 100, ""},
	})
}

func TestALookupSuppliesWhatThePasteLacks(t *testing.T) {
	const message = "Error: joining Zone to its peers: the transfer key must belong to the primary nameserver group"
	unplaced := text{"Apply fails", "```\n" + message + "\n```"}
	elsewhere := text{"acme_disk cannot be made", unplaced.body}
	short := text{"Apply fails", "```\nError: the transfer key must belong to the primary nameserver group\n```"}
	wordy := text{"Nightly pipeline broken", "Our nightly pipeline stopped after we rotated credentials for several teams, and nobody could ship anything.\n\n" + short.body}
	traceless := text{"Plugin crashed", "```\npanic: runtime error: invalid memory address or nil pointer dereference\n```"}
	site := &triage.SourceLine{File: "internal/dns/zone.go", Line: 40, Function: "Zone.flatten"}
	for name, c := range map[string]struct {
		earlier, later text
		lookup         triage.Lookup
		rule           string
	}{
		"a resource":     {short.titled("acme_zone has no peers"), wordy, triage.Lookup{Resource: "acme_zone"}, rule.DuplicateError},
		"a raising line": {elsewhere, unplaced.titled("acme_zone has no peers"), triage.Lookup{ErrorSite: site}, rule.DuplicateError},
		"a crash site":   {panicked("(*Zone).flatten", 40), traceless, triage.Lookup{CrashSite: site}, rule.DuplicateCrash},
	} {
		index, later := indexOf(c.earlier.on(t, 1)), c.later.on(t, 400)
		expectRule(t, name+", without", atOpening(index, later), "")
		later.Lookup = c.lookup
		expectRule(t, name, atOpening(index, later), c.rule)
	}
}

func TestAVagueReportAfterTwoDifferentCrashesRepeatsNeither(t *testing.T) {
	vague := text{"acme_zone crashes the plugin", "```\nError: Plugin did not respond\n```"}.on(t, 5)
	index := indexOf(panicked("flattenPeers", 40).titled("acme_zone panics").on(t, 1))
	expectRule(t, "one crash", atOpening(index, vague), rule.DuplicateRelease)
	index.Put(panicked("expandViews", 12).titled("acme_zone panics").on(t, 2))
	expectDuplicates(t, atOpening(index, vague))
}

func TestAReplacedBlockIsKnownByTheFieldThatDiffers(t *testing.T) {
	replaced := func(owner, port string) text {
		return planned("Permanent diff", "- peer {\n- owner = \"ops\" -> null\n- port = 53 -> null\n}\n+ peer {\n+ owner = \""+owner+"\"\n+ port = "+port+"\n}")
	}
	expectPairs(t, map[string]pair{
		"the same field": {replaced("OPS", "53"), replaced("Ops", "53"), 400, rule.DuplicateAttribute},
		"another field":  {replaced("OPS", "53"), replaced("ops", "54"), 3, ""},
	})
}

func TestAnotherProvidersResourceHasAnotherBug(t *testing.T) {
	const framework = "Error: Value Conversion Error\n\n%sAn unexpected error was encountered trying to build a value. This is always an error in the provider. " +
		"Please report the following to the provider developer:\n\nReceived unknown value, however the target type cannot handle unknown values.\n\nPath: routing_rules\n"
	const decoding = "Error: Unable to decode the stored snapshot: missing expected bracket in nested collection\n\n%s"
	in := func(message, resource string) text {
		return text{"Nested collections cannot be decoded", "```\n" + fmt.Sprintf(message, "  with "+resource+".this,\n  on main.tf line 3:\n\n") + "```"}
	}
	configured := func(message, resource string) text {
		return text{"Nested collections cannot be decoded", "```\n" + fmt.Sprintf(message, "") + "```\n```hcl\nresource \"" + resource + "\" \"x\" {\n}\n```"}
	}
	expectPairs(t, map[string]pair{
		"one provider":             {in(decoding, "acme_zone"), in(decoding, "acme_disk"), 3, rule.DuplicatePartial},
		"a message":                {in(decoding, "acme_zone"), in(decoding, "globex_disk"), 3, ""},
		"a known problem":          {in(framework, "acme_zone"), in(framework, "globex_disk"), 3, ""},
		"a configured message":     {in(decoding, "acme_zone"), configured(decoding, "globex_disk"), 3, ""},
		"a configured problem":     {in(framework, "acme_zone"), configured(framework, "globex_disk"), 3, ""},
		"ours, with no resource":   {text{"Nested collections cannot be decoded", "```\n" + fmt.Sprintf(framework, "") + "```"}, in(framework, "globex_disk"), 3, ""},
		"the other provider twice": {in(framework, "globex_disk"), in(framework, "globex_disk"), 3, rule.DuplicateAttribute},
	})
}

func TestAnErrorQuotedInWords(t *testing.T) {
	pasted := failed("swapping Function: warm slots clash with private ingress on burstable plans")
	named := failed("swapping Function: the hosting plan rejects 'warmSlots' during regional failover")
	saying := func(words string) text {
		return text{"acme_function is broken", "Each night we get " + words + " and give up."}
	}
	sentence := saying("warm slots clash with private ingress on burstable plans")
	expectPairs(t, map[string]pair{
		"in a sentence":       {pasted, sentence, 400, rule.DuplicateQuote},
		"the sentence first":  {sentence, pasted, 400, rule.DuplicateQuote},
		"a part as the title": {pasted, text{"acme_function: warm slots clash with private ingress", "See the title."}, 400, rule.DuplicateQuote},
		"scattered words":     {pasted, saying("a private clash of burstable slots, warm plans or ingress"), 400, ""},
		"another ending":      {pasted, saying("warm slots clash with reserved addresses"), 400, ""},
		"another resource":    {pasted, sentence.replacing("acme_function", "acme_disk"), 400, ""},
		"the same name":       {named, saying("the hosting plan rejects 'warmSlots' during regional failover"), 400, rule.DuplicateQuote},
		"another name":        {named, saying("the hosting plan rejects 'coldBoot' during regional failover"), 400, ""},
		"a stock phrase":      {failed("reading Function: context deadline exceeded"), saying("context deadline exceeded"), 400, ""},
	})
}

func TestACitationBacksUpAShortError(t *testing.T) {
	short := text{"Apply fails", "```\nError: spool jammed\n```"}
	citing := func(x text) text {
		return text{"Nightly pipeline broken", "Our pipeline stopped after we rotated credentials for several teams, as in #1.\n\n" + x.body}
	}
	expectPairs(t, map[string]pair{
		"cited":         {short, citing(short), 400, rule.DuplicatePartial},
		"not cited":     {short, citing(short).replacing("#1", "spring"), 400, ""},
		"another error": {short, citing(short).replacing("spool jammed", "ribbon torn"), 400, ""},
	})
}

func TestCrashesWithoutTracesMustBlameOneResource(t *testing.T) {
	t.Parallel()
	crash := func(resources string) text {
		return text{"The plugin crashes", "### Affected Resource(s)\n\n" + resources + "\n\n### Panic Output\n\nSee the attached log.\n"}
	}
	expectPairs(t, map[string]pair{
		"the same resource":    {crash("acme_zone"), crash("acme_zone"), 3, rule.DuplicateRelease},
		"a trigger of its own": {crash("acme_zone"), crash("acme_zone").titled("Wildcard glue in a delegated child crashes the plugin"), 3, ""},
		"one among others":     {crash("acme_zone"), crash("acme_disk\nacme_zone"), 3, ""},
	})
}

func TestAResourceAloneRelatesLoosely(t *testing.T) {
	t.Parallel()
	zone := func(attribute, problem string) text { return inconsistent("acme_zone", attribute, problem) }
	for name, c := range map[string]struct {
		later text
		loose bool
	}{
		"the resource":            {text{"acme_zone cannot be imported", "The importer wants another ID."}, true},
		"the attribute with that": {zone("dial_mode", emptied), false},
	} {
		related := atOpening(indexOf(zone("dial_mode", recased).on(t, 1)), c.later.on(t, 3)).Related
		if len(related) != 1 || related[0].Loose != c.loose {
			t.Errorf("%s: %+v", name, related)
		}
	}
}

func TestOneSymptomInAnotherAttributeRelatesLoosely(t *testing.T) {
	t.Parallel()
	earlier := text{"acme_zone is recreated when `dial_mode` is reordered", "Sorting should be harmless."}
	later := text{"Changing `ttl_policy` recreates acme_zone", "The console edits that without downtime."}
	if related := atOpening(indexOf(earlier.on(t, 1)), later.on(t, 90)).Related; len(related) != 1 || !related[0].Loose {
		t.Errorf("%+v", related)
	}
}

func TestOneSymptomInOneResourceRelatesLoosely(t *testing.T) {
	t.Parallel()
	earlier := text{"acme_zone is recreated on every apply", "Nothing was edited."}
	later := text{"Why must acme_zone be replaced?", "The plan wants to destroy and recreate it."}
	if related := atOpening(indexOf(earlier.on(t, 1)), later.on(t, 90)).Related; len(related) != 1 || !related[0].Loose {
		t.Errorf("%+v", related)
	}
}

func TestASimilarErrorOfAnotherResourceRelatesLoosely(t *testing.T) {
	t.Parallel()
	earlier := failed("reading Function: the requested address was not found on this regional gateway")
	later := failed("listing Secrets: the requested address was not found on this regional gateway").replacing("acme_function", "acme_vault")
	if related := atOpening(indexOf(earlier.on(t, 1)), later.on(t, 400)).Related; len(related) != 1 || !related[0].Loose {
		t.Errorf("%+v", related)
	}
}

func TestAShortErrorMustMatchInEveryWord(t *testing.T) {
	t.Parallel()
	index := indexOf(failed("the billing ledger refuses links between regional accounts").on(t, 100))
	for day := 1; day < 100; day++ { // These make "project" weigh almost nothing.
		index.Put(text{"A question", "How do I set up a project?"}.on(t, day))
	}
	for message, want := range map[string]string{"billing ledger refuses": rule.DuplicatePartial, "project billing ledger": ""} {
		expectRule(t, message, atOpening(index, failed(message).on(t, 103)), want)
	}
}
