"""Medical language: the MeSH vocabulary, concept spans, abbreviations, negation and the sentence encoder."""
