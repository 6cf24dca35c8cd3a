"""All the teaching: the coach, proofs in words, the course and its drills, and the review of a game.

Nothing here draws. What the school has to say comes out as pages, each a text with the squares to highlight.
"""
