"""The page's Python for levels that are drawn in its editor, or that arrive as a link."""
