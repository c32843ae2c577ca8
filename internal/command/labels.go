package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/spelling"
)

const (
	// maxLabelWords is the most words that fit in GitHub's 50 characters.
	maxLabelWords = 25
	// maxAcceptWords is as many as an issue can have labels.
	maxAcceptWords = 100
)

// parseAccept reads label names, which can hold spaces and commas. It takes the
// longest run of words that is a label of the repository, so quotes and commas
// are needed only to tell "bug" "report" from "bug report".
func parseAccept(words []string, repo Repository) (Command, error) {
	labels := map[string]string{}
	for _, label := range repo.Labels {
		labels[strings.ToLower(strings.Join(strings.Fields(label), " "))] = label
	}
	if len(words) > 0 && strings.Trim(strings.Join(words, ""), ",") == "" {
		return nil, errors.New("that names no label")
	}
	var accept Accept
	for len(words) > 0 {
		if len(words) > maxAcceptWords {
			return nil, errors.New("that is too many labels")
		}
		label, used := longestLabel(words, labels)
		if used == 0 {
			// "bug,crash" is two labels.
			if parts := strings.Fields(strings.ReplaceAll(words[0], ",", " ")); len(parts) != 1 {
				words = append(parts, words[1:]...)
				continue
			}
			return nil, unknownLabel(words, repo.Labels)
		}
		if !slices.Contains(accept.Labels, label) {
			accept.Labels = append(accept.Labels, label)
		}
		words = words[used:]
	}
	return accept, nil
}

func longestLabel(words []string, labels map[string]string) (label string, used int) {
	for n := min(len(words), maxLabelWords); n > 0; n-- {
		typed := strings.ToLower(strings.Join(words[:n], " "))
		for _, name := range []string{typed, strings.Trim(typed, "`\"'“”‘’,"), tidy(typed)} {
			if label, ok := labels[name]; ok {
				return label, n
			}
		}
	}
	return "", 0
}

func unknownLabel(words, labels []string) error {
	for _, typed := range []string{words[0], strings.Join(words, " ")} {
		// A backtick would end the code span, and let the label's text out.
		if nearest, ok := spelling.Nearest(tidy(typed), labels); ok && !strings.Contains(nearest, "`") {
			return fmt.Errorf("this repository has no such label; the nearest is `%s`", nearest)
		}
	}
	return errors.New("this repository has no such label")
}
