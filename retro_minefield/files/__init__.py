"""Reading and writing files with care, their errors, and the small formats that several layers share."""
