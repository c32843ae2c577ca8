package rule

// The rules that call an earlier issue a duplicate, strongest first.
var (
	DuplicateCrash = define("duplicate-crash",
		"Both panics have the same message and the same top frame in the provider.")
	DuplicateValue = define("duplicate-value",
		"The provider refuses a value that the other issue also has refused, or asks for, on the same resource.")
	DuplicateAttribute = define("duplicate-attribute",
		"Both errors or plans show the same kind of change to the same attribute of the same resource.")
	DuplicateError = define("duplicate-error",
		"The same resource fails with the same message, apart from names, IDs and the SDK's wrapping.")
	DuplicateQuote = define("duplicate-quote",
		"One report pastes an error, and the other quotes it in its title or in a sentence, for the same resource.")
	DuplicatePartial = define("duplicate-partial",
		"The pasted output agrees but could fit several bugs, and the reports are also close in time or in wording, or one cites the other.")
	DuplicateRelease = define("duplicate-release",
		"Two reports within 14 days blame one release for the same rare class of bug.")
	DuplicateRequest = define("duplicate-request",
		"Two requests ask for the same thing of the same resource.")
	DuplicateDescription = define("duplicate-description",
		"With no output to compare, two reports describe the same symptom and topic on the same resource.")
)
