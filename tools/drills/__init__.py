"""The search for the fields of the school's drills, which writes `data/drills.txt`."""
