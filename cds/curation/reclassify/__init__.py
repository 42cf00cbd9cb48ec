"""Giving questions their Ely type: the queue, labels and their history, agreement, clusters and redaction."""
