package rule

// Rules on the names and values that a release accepts.
var (
	NameAdded       = define("name-added", "A later release, or the default branch, has the type or argument that the reporter's release refused.")
	NameRemoved     = define("name-removed", "An earlier release had the refused type or argument, and a later one removed or renamed it.")
	NameMisplaced   = define("name-misplaced", "The type has the refused argument in another block.")
	NameMisspelt    = define("name-misspelt", "The refused name is a typing error away from exactly one real type or argument.")
	NameAbsent      = define("name-absent", "The newest release and the default branch lack the refused type or argument too.")
	RequiredChanged = define("required-changed", "A release made the missing argument required, or a later one made it optional.")
	DocsDiffer      = define("docs-differ", "The docs allow the argument, the value or the omission that the schema refuses.")
	NameInBeta      = define("name-in-beta", "The docs say that only the beta provider has the refused type or argument.")
	WrongSyntax     = define("wrong-syntax", "A block was written as an argument, or an argument as a block.")
	OlderProvider   = define("older-provider", "The reported release has what was refused, so an older one probably ran.")
	ValueCase       = define("value-case", "The refused value differs from an accepted one only in letter case.")
	ValueAdded      = define("value-added", "A later release, or the default branch, accepts the refused value.")
	ValueRefused    = define("value-refused", "The newest release, which the reporter is not on, refuses the value too.")
	RequestExists   = define("request-exists", "The schema has the type or argument that a feature request asks for.")
	InputRemoved    = define("input-removed", "An earlier tag of the module had the refused input, and a later one removed or renamed it.")
	InputAdded      = define("input-added", "A later tag of the module has the refused input.")
)
