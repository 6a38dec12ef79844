"""Texts whose words or names people have tagged with senses."""
