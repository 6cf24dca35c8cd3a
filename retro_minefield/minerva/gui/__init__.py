"""The look and behaviour of a DOS interface of 1993."""
