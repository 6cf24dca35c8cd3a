"""Boards, positions and replays as other programs and people write them. Nothing here knows our rules."""
