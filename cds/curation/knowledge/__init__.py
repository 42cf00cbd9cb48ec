"""What a site adds to or changes in the shipped knowledge: its own words, templates and drug warnings."""
