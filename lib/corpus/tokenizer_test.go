package corpus

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestTokenize(t *testing.T) {
	english := Tokenizer{Stop: EnglishStopWords(), Stem: true}
	for _, test := range []struct {
		tokenizer  Tokenizer
		text, want string
	}{
		{Tokenizer{}, "我 爱 猫", "我 爱 猫"},
		{Tokenizer{}, "猫が好きです", "猫が が好 好き きで です"},
		{Tokenizer{}, "ガス カス ｶﾞｽ カ\u3099ス", "ガス カス ガス ガス"},
		{Tokenizer{}, "Ｇｏ言語、iPhone5と猫。", "go 言語 iphone5 と猫"},
		{Tokenizer{}, "コーヒー・人々 𠮷田 葛\U000e0100城", "コー ーヒ ヒー 人々 𠮷田 葛城"},
		{Tokenizer{}, "I don't, DON’T pay $1,000.50 for a well-known ___ snake_case!", "i don't don't pay 1,000.50 for a well known snake_case"},
		{Tokenizer{}, "Straße STRASSE ΟΔΟΣ οδος ﬁne cafe\u0301 co\u00adoperate", "strasse strasse οδοσ οδοσ fine café cooperate"},
		{Tokenizer{}, "한국어 공부 привет हिन्दी 🙂", "한국어 공부 привет हिन्दी"},
		{Tokenizer{Split: Alphabetic}, "It's 2x[Fast]@home", "it s x fast home"},
		{Tokenizer{Split: Spaces}, "New_York\u3000猫 , A", "New_York 猫 , A"},
		{Tokenizer{MinLength: 2}, "a 猫 to 子猫", "to 子猫"},
		{Tokenizer{Stop: []string{"The", "ＧＯ"}}, "the go tour", "tour"},
		{english, "The cats weren't running to cafés", "cat run cafés"},
	} {
		got, err := test.tokenizer.Tokenize(test.text)
		if err != nil || strings.Join(got, " ") != test.want {
			t.Errorf("%q: got %q, %v; want %q", test.text, got, err, test.want)
		}
	}
}

func TestTokenizerIsNeverReplacedSilently(t *testing.T) {
	ready, err := New([]Document{{Tokens: []string{"New York", "猫"}}}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	for want, tokenizer := range map[string]Tokenizer{
		"pass Document.Tokens":                                ready.Tokenizer,
		`import _ "github.com/emnb/emnb/lib/corpus/japanese"`: {Split: Kagome},
		`import _ "github.com/emnb/emnb/lib/corpus/chinese"`:  {Split: GSE, Stop: []string{"的"}, MinLength: 2, Stem: true},
		`unknown tokeniser "mecab"`:                           {Split: "mecab"},
	} {
		var saved Corpus
		data, _ := json.Marshal(Corpus{Vocabulary: ready.Vocabulary, Tokenizer: tokenizer})
		if err := json.Unmarshal(data, &saved); err != nil || !saved.Tokenizer.Equal(tokenizer) || !saved.Vocabulary.Equal(ready.Vocabulary) {
			t.Fatalf("%s came back as %+v, %v", data, saved, err)
		}
		_, err := saved.EncodeText("猫")
		wantError(t, err, want)
	}
}

// sameAsReference holds the fast paths against the Unicode library and a regular expression.
func sameAsReference(t interface{ Fatalf(string, ...any) }, text string) {
	got, err := Tokenizer{}.Tokenize(text)
	if (err == nil) != utf8.ValidString(text) {
		t.Fatalf("%q: %v", text, err)
	}
	if err != nil {
		return
	}
	if got, want := string(appendFolded(nil, text)), string(appendFoldedByTables(nil, text)); got != want {
		t.Fatalf("%q folds to %q, want %q", text, got, want)
	}
	s := &scanner{}
	for _, piece := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n", r) }) {
		s.scanUnicode(piece)
	}
	if want := (filter{}).tokens(s); !slices.Equal(got, want) {
		t.Fatalf("%q: got %q, want %q", text, got, want)
	}
	got, _ = Tokenizer{Split: Alphabetic}.Tokenize(text)
	if want := strings.ToLower(strings.Join(alphabetic.FindAllString(text, -1), " ")); strings.Join(got, " ") != want {
		t.Fatalf("%q: got %q, want %q", text, got, want)
	}
}

var alphabetic = regexp.MustCompile(`[a-zA-Z]+`)

func TestFastPaths(t *testing.T) {
	letter := rapid.OneOf(rapid.SampledFrom([]rune("azAZ09_.,:;' \n")), rapid.Int32Range(0, 127), rapid.SampledFrom([]rune("ab1é猫カＡ\u3099\u0301\u00ad")))
	rapid.Check(t, func(t *rapid.T) { sameAsReference(t, rapid.StringOfN(letter, 60, 300, -1).Draw(t, "text")) })
}

func TestEveryCommonCharacter(t *testing.T) {
	for r := range rune(0x10000) {
		if foldCommon(r) >= 0 {
			sameAsReference(t, "か"+string(r)+string(r)+"\u3099")
		}
	}
}

func FuzzTokenize(f *testing.F) {
	for _, seed := range []string{"Don't 3.14 a_b _.a 1'2", "猫が好き ｶﾞｽ é", strings.Repeat("a", 64), "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { sameAsReference(t, text) })
}
