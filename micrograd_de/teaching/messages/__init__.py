"""All English and German text of the pages and sheets."""
