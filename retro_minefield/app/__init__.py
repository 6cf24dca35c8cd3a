"""What both games are as programs, with the Extras. Each game adds its rules and its look."""
