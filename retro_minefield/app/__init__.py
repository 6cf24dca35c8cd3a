"""What every game is as a program, with the Extras. A game adds only its rules and its look."""
