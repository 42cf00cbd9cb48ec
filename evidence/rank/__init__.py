"""Ordering studies for a question: four rankers and their learned fusion."""

RANKERS = ("fusion", "essie", "cqa", "semrep", "meaning", "rank-fusion", "bm25", "date")
