import re

import pytest

from helpers.docs import PAGES, PROJECT_DIRECTORY


def find_links(page):
    prose = re.sub("`.*?`", "", page.read_text("utf-8"))
    return re.findall(r"\]\((?!https?:)([^)]+)", prose)


def find_anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    titles = [re.sub(r"\]\(.*?\)", "", heading) for heading in headings]
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


LINKING_PAGES = [
    page for page in [*PAGES, PROJECT_DIRECTORY / "CHANGELOG.md"] if find_links(page)
]


@pytest.mark.parametrize("page", LINKING_PAGES, ids=lambda page: page.name)
def test_links_point_to_existing_files_and_headings(page):
    for link in find_links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / (name or page.name)
        assert target.exists(), link
        assert not anchor or anchor in find_anchors(target), link
