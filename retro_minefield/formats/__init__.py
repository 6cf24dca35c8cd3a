"""Readers and writers of file formats. Each reader returns a value or raises `FormatError`."""
