"""The pages of the manual, and their code blocks."""

import re
from pathlib import Path

PROJECT_DIRECTORY = Path(__file__).parents[2]
README = PROJECT_DIRECTORY / "README.md"
PAGES = [README, *sorted((PROJECT_DIRECTORY / "docs").glob("*.md"))]


def find_code_blocks(page, language):
    pattern = rf"^```{language}\n(.*?)^```"
    return re.findall(pattern, page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
