package evidence

import (
	"net/http"
	"strconv"
	"strings"
)

// isAPIError recognises the way that cloud SDKs and plugin SDKs word an error.
func isAPIError(text string) bool {
	// A log reports the end of every plugin with "stopping recv loop".
	return strings.ContainsAny(text, ":=") && !strings.Contains(text, "stopping recv loop") && containsAny(text, "googleapi: Error", "StatusCode=", "StatusCode: ", "status code: ", "ERROR CODE: ", "unexpected status ",
		"rpc error: code", `{"error":{"code"`, "Invalid address to set", "diffs didn't match", "timeout while waiting for state", "to be one of [")
}

var codeMarkers = []string{`Code="`, `Code: "`, `ERROR CODE: `, `"code":"`, `"code": "`, `api error `, `with error: `, `ErrorCode: `, `ErrorCode=`, `"reason": "`, `Reason: `, `rpc error: code = `}

// failureWords tell a code from the name of an object, where only its place marks it as a code.
var failureWords = strings.Fields(`Error Exception Fault Fail Invalid Incorrect Malformed Missing Bad Not NoSuch Unauth Unsupported Unknown Unavailable Unrecognized
	Denied Forbidden Expired Exist Already Duplicate InUse Conflict Violation Mismatch Exceed Limit TooMany Throttl
	Insufficient Timeout Abort Cannot Illegal Required InProgress Concurrent Busy Locked Disabled Exhausted Quota`)

// maxMessage bounds the part of an error that is searched for codes.
const maxMessage = 8192

// apiCodes returns the error codes of a remote API, such as InvalidParameterValue.
func apiCodes(message string) []string {
	message = head(message, maxMessage)
	var codes names
	for i, token := range tokens(message, isPath) {
		before, rest := message[:i], message[i+len(token):]
		token = strings.TrimRight(token, ".")
		if len(token) < 5 || !isLetter(token[0]) || before != "" && before[len(before)-1] != ' ' && before[len(before)-1] != '"' {
			continue
		}
		compound := strings.ContainsFunc(token[1:], func(r rune) bool { return 'A' <= r && r <= 'Z' }) && strings.ToUpper(token) != token
		switch {
		case isLower(token[0]) && !compound:
			continue
		case strings.HasSuffix(before, "with error: ") && !strings.HasPrefix(rest, ":"):
			continue
		case hasAnySuffix(before, codeMarkers...):
		case isUpper(token[0]) && (before == "" || strings.HasSuffix(before, ": ")) && strings.HasPrefix(rest, ":") &&
			(compound || token == "Throttling") && containsAny(token, failureWords...) && !hasAnySuffix(token, "ID", "Id", "StatusCode", "ErrorCode") && !startsWithLabel(rest[1:]): // AWS: "creating X: Code: message"
		case compound && strings.HasSuffix(before, ", ") && endsMessage(rest) && isLower(token[0]) && strings.Contains(before, "googleapi: "):
		default:
			continue
		}
		if len(token) <= 80 && readable(strings.ToLower(head(token, 30))) && (!compound || readable(token)) && len(codes) < 8 {
			codes.add(token)
		}
	}
	return codes
}

// startsWithLabel recognises " NextCode:", which makes the word before it the name of an object.
func startsWithLabel(rest string) bool {
	rest = strings.TrimPrefix(rest, " ")
	word := leading(rest, isLetter)
	return len(word) > 1 && isUpper(word[0]) && word[1:] != lower(word[1:]) && strings.HasPrefix(rest[len(word):], ":")
}

// endsMessage reports whether no sentence goes on with rest.
func endsMessage(rest string) bool {
	return rest == "" || rest[0] == '.' || rest[0] == ' ' && (len(rest) == 1 || !isLower(rest[1]) || hasAnyPrefix(rest, " on ", " with "))
}

var statusMarkers = []string{
	"statuscode", "status code", "status_code", "status", "error", "response", "http", "http/1.1", "http/2.0", "http/2", "code", "got", "returned",
}

// httpStatus returns the first failing HTTP status in a message, or 0.
func httpStatus(message string) int {
	message = head(message, maxMessage)
	for i, token := range tokens(message, isName) {
		if len(token) != 3 || token[0] != '4' && token[0] != '5' {
			continue
		}
		status, err := strconv.Atoi(token)
		if err != nil || http.StatusText(status) == "" {
			continue
		}
		before, rest := lower(tail(message[:i], 24)), strings.TrimLeft(message[i+3:], " (:")
		if hasAnySuffix(strings.TrimRight(before, ` :="(`), statusMarkers...) || strings.HasPrefix(rest, http.StatusText(status)) ||
			strings.HasSuffix(before, ": ") && hasAnyPrefix(message[i+3:], ": {", " {") ||
			strings.HasSuffix(before, ": ") && strings.HasPrefix(message[i+3:], " ") && strings.Contains(message[:i], "://") {
			return status
		}
	}
	return 0
}
