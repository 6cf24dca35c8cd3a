"""The school's window. The lessons and drills themselves are in the package `school/`, which draws nothing."""
