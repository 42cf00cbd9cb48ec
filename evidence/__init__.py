"""From citations to an `Answer`: reading, ranking, grading and composing."""
