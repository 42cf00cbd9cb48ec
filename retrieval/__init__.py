"""From a `Question` to candidate citations: templates, the query tree, PubMed, record readers and the index."""
