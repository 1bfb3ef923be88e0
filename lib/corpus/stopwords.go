package corpus

import (
	"slices"
	"strings"
)

// EnglishStopWords returns a sorted list of English function words, for [Tokenizer.Stop].
// It has contractions both whole and in the pieces that [Alphabetic] cuts them into.
func EnglishStopWords() []string {
	return slices.Compact(slices.Sorted(strings.FieldsSeq(determiners + pronouns + prepositions +
		conjunctions + auxiliaries + contractions + adverbs + lightWords + numerals + letters)))
}

const (
	determiners = `
		a all an another any both each either enough every few fewer least less little many more most much
		neither no none other others own same several some such that the these this those various`

	pronouns = `
		anybody anyone anything everybody everyone everything he her hers herself him himself his i it its itself
		me mine my myself nobody nothing one ones oneself our ours ourselves she somebody someone something
		their theirs them themselves they us we what whatever which whichever who whoever whom whose
		you your yours yourself yourselves`

	prepositions = `
		about above according across after against along alongside amid among amongst around as at before behind
		below beneath beside besides between beyond by concerning despite down during except for from in inside
		into like near of off on onto out outside over past per regarding since through throughout till to toward
		towards under underneath unlike until unto up upon versus via with within without`

	conjunctions = `
		although and because but how if lest nor once or so than though unless when whenever where whereas
		whereby wherein whereupon wherever whether while whilst why yet`

	auxiliaries = `
		am are be been being can cannot could did do does doing done had has have having is may might must
		ought shall should was were will would`

	contractions = `
		ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't he'd he'll he's here's how's i'd i'll
		i'm i've isn't it'd it'll it's let's mustn't shan't she'd she'll she's shouldn't that's there's they'd they'll
		they're they've wasn't we'd we'll we're we've weren't what's where's who's won't wouldn't you'd you'll
		you're you've
		ain aren couldn didn doesn don hadn hasn haven isn ll mustn re shouldn ve wasn weren wouldn`

	adverbs = `
		accordingly actually afterwards again ago almost alone already also altogether always anyhow anyway anywhere
		apart apparently aside away beforehand certainly clearly consequently currently definitely else elsewhere
		entirely especially even ever everywhere exactly fairly far formerly forth further furthermore generally
		hardly hence here hereafter hereby herein however indeed instead just largely lately later likely likewise
		mainly maybe meanwhile merely moreover mostly namely nearly never nevertheless next nonetheless normally not
		now nowhere obviously often only otherwise overall particularly perhaps possibly presumably probably quite
		rather really relatively respectively seldom simply somehow sometime sometimes somewhat somewhere soon still
		then thence there thereafter thereby therefore therein thereof thoroughly thus together too truly
		unfortunately usually very well wholly`

	lightWords = `
		able became become becomes becoming came come comes coming eg etc former gave get gets getting give given
		gives go goes going gone got gotten ie keep keeps kept knew know known knows last latter let lets look
		looking looks made make makes making need needs oh ok okay please put said saw say saying says see seeing
		seem seemed seeming seems seen sure take taken takes taking tell thank thanks thing things think told took
		tried tries try trying use used uses using viz vs want wants way went whole yes`

	numerals = `
		two three four five six seven eight nine ten first second third twice`

	letters = `
		b c d e f g h j k l m n o p q r s t u v w x y z`
)
