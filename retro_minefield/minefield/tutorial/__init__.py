"""The tutorial, which teaches the rules with four figures: small example fields that are solved step by step."""
