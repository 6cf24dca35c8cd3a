"""File formats. Each reader returns a value or raises `FormatError`."""
