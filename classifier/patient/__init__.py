"""What a text says about the patient that changes which evidence is safe to show."""
