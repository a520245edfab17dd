import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "authors" / "explaining.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("command", "shown"), re.findall(r"```console\n\$ couloir (.*?)\n(.*?)```", PAGE, re.DOTALL))
def test_each_command_of_the_page_prints_what_the_page_shows(couloir_command, tmp_path, command, shown):
    path = tmp_path / "den.book"
    path.write_text(re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1])
    assert shown in couloir_command(*(path if word == path.name else word for word in command.split())).out
