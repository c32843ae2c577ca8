package fixes

import "testing"

func FuzzReadPatch(f *testing.F) {
	f.Add("@@ -1 +1 @@ func a() {\n \tif b {\n-\t\tc()\n+\t\td()\n \t}\n")
	f.Fuzz(func(t *testing.T, patch string) {
		if file, _ := ReadPatch("a.go", patch); len(file.Lines) > maxPatchLines {
			t.Errorf("kept %d lines", len(file.Lines))
		}
	})
}
