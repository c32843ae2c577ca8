package classifiers

import "testing"

func TestPhrases(t *testing.T) {
	for _, test := range []struct {
		phrase, sentence string
		want             bool
	}{
		{"already exists", "BucketAlreadyExists: no", true},
		{"already exists", "code ALREADY_EXISTS", true},
		{"db instance not found", "DBInstanceNotFound", true},
		{"not recreated", "it doesn’t get re-created", true},
		{"cannot retry", "we couldn't be retrying", true},
		{"cannot plan", "Cant plan", true},
		{"cannot plan", "Unable to plan", true},
		{"recreates", "RE-Creation", true},
		{"terraform destroy breaks", "the TF destruction is broken", true},
		{"succeeds ... exceeded", "it is successful, though we exceed it", true},
		{"will not stop", "It WON'T stop", true},
		{"timeout", "set idle_timeout", false},
		{"not found", "a note found", false},
		{"(wrong|bad) (key|) order", "in a bad order", true},
		{"(wrong|bad) (key|) order", "wrong sort order", false},
		{"quota ... exceeded", "quota exceeded", true},
		{"quota ... exceeded", "quota one two three four five six exceeded", true},
		{"quota ... exceeded", "quota one two three four five six seven exceeded", false},
		{"tags & (differ|change) & every", "Every plan says that the tags differ", true},
		{"tags & differ", "the tags are fine", false},
		{"^cycle", "Cycle: a, b", true},
		{"^cycle", "the life cycle", false},
		{"crash", "there is no crash", false},
		{"hangs", "it does not hang", false},
	} {
		index := newPhraseIndex()
		list := index.newList()
		if err := index.add(test.phrase, list); err != nil {
			t.Fatalf("%q: %v", test.phrase, err)
		}
		search := newSearcher([]*phraseIndex{index})
		if got := search.inSentence(test.sentence).has(list); got != test.want {
			t.Errorf("%q in %q = %v, want %v", test.phrase, test.sentence, got, test.want)
		}
	}
}
