"""Looking inside floppy disk images, zip files and `.lha` archives, as if they were folders."""
