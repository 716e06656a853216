package text

// Outnumbered is the text of the call that a player makes when several challenge them at once.
const Outnumbered = "Several against one. Should the numbers count?"
