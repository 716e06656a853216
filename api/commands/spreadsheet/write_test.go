package spreadsheet

import "testing"

func TestCSVKeepsTextAsText(t *testing.T) {
	got := CSV([][]string{
		{"a", "b"},
		{"=1+1", "+x"}, {"-x", "@x"}, {"\tx", "\rx"}, {"'=x", "'Tis"}, {`Zoë, "Z"`, "12"}, {"a=b", ""},
	}...)
	want := "a,b\n'=1+1,'+x\n'-x,'@x\n'\tx,\"'\rx\"\n''=x,'Tis\n\"Zoë, \"\"Z\"\"\",12\na=b,\n"
	if string(got) != want {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
