"""What both games have that neither had in 1993. It decides what to say, and each game draws that its own way."""
