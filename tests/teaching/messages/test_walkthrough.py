from string import Formatter

import pytest

from micrograd_de.common.localization import LocalizedText
from micrograd_de.teaching.messages import conventions, walkthrough


def find_fields(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field}


@pytest.mark.parametrize("module", [conventions, walkthrough])
def test_messages_have_the_same_fields_in_both_languages(module):
    messages = [
        value for value in vars(module).values() if isinstance(value, LocalizedText)
    ]
    assert messages
    for message in messages:
        assert find_fields(message.en) == find_fields(message.de), message
