package similar

func last[T any](list []T, limit int) []T {
	return list[max(0, len(list)-limit):]
}

func first[T any](list []T, limit int) []T {
	return list[:min(len(list), limit)]
}

// clip bounds the cost of a text. It may cut a character in two, which spoils one word.
func clip(text string, limit int) string {
	return text[:min(len(text), limit)]
}
