package rule

// Rules on the change that fixed a report.
var (
	FixClosesIssue    = define("fix-closes-issue", "The change says that it fixes the issue, or its duplicate.")
	FixGuardsCrash    = define("fix-guards-crash", "The change checks the value on the line that panicked, or removes the use of it.")
	FixAddsKey        = define("fix-adds-key", "The change adds to the schema the attribute that the failing code reads or sets.")
	FixChangesSchema  = define("fix-changes-schema", "The change alters the attribute's schema in a way that ends the reported symptom.")
	FixAtErrorLine    = define("fix-at-error-line", "A bug fix rewrites the call that failed, or handles the API's error code.")
	FixForAttribute   = define("fix-for-attribute", "A bug fix in the resource is about the reported attribute, and about no other symptom.")
	FixAddsRemedy     = define("fix-adds-remedy", "The change adds to the resource the code that usually ends the symptom, such as a retry or a state migration.")
	FixDescribedAlike = define("fix-described-alike", "The changelog or subject of a bug fix in the resource describes the failure as the report does.")
	FixRevertsCause   = define("fix-reverts-cause", "The change reverts the likely cause.")
)

// Rules on the change that caused a report.
var (
	CauseWroteLine        = define("cause-wrote-line", "The change wrote the failing line, since the last good release.")
	CauseChangedAttribute = define("cause-changed-attribute", "Since the last good release, no other change did as much to the reported attribute.")
	CauseOnlyChange       = define("cause-only-change", "Since the last good release, which the reporter names, nothing else changed the type's code.")
)

// OpenPullMatches is the rule on pull requests that are not merged yet.
var OpenPullMatches = define("open-pull-matches", "An open pull request changes the line that panicked, or the attribute in the resource's code.")
