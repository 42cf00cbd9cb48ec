"""Finding candidates in the library and on PubMed."""
