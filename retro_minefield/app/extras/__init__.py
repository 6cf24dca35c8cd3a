"""The Extras: all that the games of 1993 did not have. They are built once, and every game gets them."""
