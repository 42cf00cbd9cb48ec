"""A small trained model that reads a sentence beside the question, and says whether it answers it."""
