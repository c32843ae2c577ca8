package rule

import "strings"

// IsBacklogOnly reports a rule that no triage comment rests on.
func IsBacklogOnly(id string) bool { return strings.HasPrefix(id, "backlog-") }

// Rules that only `tftriage backlog` applies. It also uses those on fixes, duplicates and names.
var (
	BacklogRecorded        = define("backlog-recorded", "A maintainer recorded the fix, or marked the issue as a duplicate.")
	BacklogDuplicateFixed  = define("backlog-duplicate-fixed", "Another report of the same bug was closed by a released fix.")
	BacklogTypeAdded       = define("backlog-type-added", "A release since the request has the resource or data source that it names.")
	BacklogNameAdded       = define("backlog-name-added", "The type has gained the argument or value that the request names, in its own or the API's spelling.")
	BacklogDescribedAdded  = define("backlog-described-added", "The docs or changelog of one later addition have all the significant words of the request's title.")
	BacklogTypeRemoved     = define("backlog-type-removed", "The issue's resource or data source is not in the newest release.")
	BacklogArgumentRemoved = define("backlog-argument-removed", "The argument that the issue's title, error or plan names is not in the newest release.")
)
