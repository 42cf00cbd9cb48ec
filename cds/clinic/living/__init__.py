"""What happens to an answer after it is saved: retractions, reruns and notices."""
