"""Helpers that several packages share: formats, localization, colors, paths and graphs."""
