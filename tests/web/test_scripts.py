import re
from graphlib import TopologicalSorter
from importlib.resources import files


def test_the_scripts_import_each_other_in_no_circle():
    scripts = [each for each in (files("couloir.web") / "static").iterdir() if each.name.endswith(".js")]
    imports = {each.name: set(re.findall(r'"\./([\w-]+\.js)"', each.read_text(encoding="utf-8"))) for each in scripts}
    assert "store.js" in imports["main.js"]
    assert set(TopologicalSorter(imports).static_order()) == set(imports)
