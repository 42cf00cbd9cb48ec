"""From free text to a `Question`: decomposition, Ely type, answer type and PICO frame."""
