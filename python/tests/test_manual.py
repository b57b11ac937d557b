import io
import pathlib
import re

import pytest
from django.conf import settings
from django.core.management import call_command


def example(number):
    names = {}
    code = re.findall(r"```python\n(.*?)```", pathlib.Path("docs/python.md").read_text(), re.DOTALL)[number]
    exec(code, names)  # noqa: S102
    return names


def test_the_management_command():
    settings.configure()
    out = io.StringIO()
    call_command(example(0)["Command"](), "fixtures/server", stdout=out)
    assert "doctored-low: below-floor" in out.getvalue()


def test_the_bot_announces_a_win_once(lines):
    said = []
    example(1)["watch"](lines * 2, said.append)
    assert said.count("pqr won with 12200 points") == 1
    assert any(words.startswith("doctored-low: ") for words in said)


@pytest.mark.parametrize("number", [2, 3])
def test_the_notebook(number, lines):
    assert sum(example(number)["wins"]["wins"]) == sum("death=ascended" in line for line in lines)
