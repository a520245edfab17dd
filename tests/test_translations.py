import ast
import re
from pathlib import Path

import polib
import pytest

import couloir
from couloir.base.i18n import CATALOGUES, _, locale_language, ngettext, speaking
from couloir.rules.library import pack_names
from couloir.rules.rulebook import load_rulebook


def marked_messages():
    for path in sorted(Path(couloir.__file__).parent.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            marked = isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_", "ngettext")
            if marked and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value, f"{path.parent.name}/{path.name}:{node.lineno}"


def entries():
    return [entry for path in sorted((CATALOGUES / "fr").glob("*.po")) for entry in polib.pofile(str(path))]


def fields(text):
    return set(re.findall(r"\{(\w+)[^}]*\}", text))


@pytest.mark.slow
def test_no_message_lacks_a_french_translation():
    translated = {entry.msgid for entry in entries() if entry.translated()}
    assert [f"{where}: {message}" for message, where in marked_messages() if message not in translated] == []


@pytest.mark.slow
def test_no_translation_is_left_over():
    used = {message for message, _where in marked_messages()}
    assert [entry.msgid for entry in entries() if entry.msgid not in used] == []


def test_a_message_has_one_translation():
    seen = {}
    texts = [(entry.msgid, entry.msgstr or dict(entry.msgstr_plural)) for entry in entries()]
    assert [message for message, text in texts if seen.setdefault(message, text) != text] == []


def test_translations_keep_their_placeholders():
    for entry in entries():
        if entry.msgid_plural:
            assert fields(entry.msgstr_plural[1]) == fields(entry.msgid_plural), entry.msgid
            assert fields(entry.msgstr_plural[0]) <= fields(entry.msgid + entry.msgid_plural), entry.msgid
        else:
            assert fields(entry.msgstr) == fields(entry.msgid), entry.msgid


def test_the_rules_own_wording_is_in_both_languages():
    for house_rules in [(), *((name,) for name in pack_names())]:
        wordings = load_rulebook(house_rules).wordings
        english, french = ({key for key, tongue in wordings if tongue == each} for each in ("en", "fr"))
        assert english <= french
        assert all(key.startswith(("gender(", "article(", "label(")) for key in french - english)
        assert [
            text for (_key, tongue), text in wordings.items() if tongue == "fr" and re.search("« | [:;?!»]|'", text)
        ] == []


def test_french_counts_one_and_a_half_as_singular():
    with speaking("fr"):
        assert ngettext("{count} error", "{count} errors", 1.5) == "{count} erreur"
        assert ngettext("{count} error", "{count} errors", 2) == "{count} erreurs"
    assert _("list the routes") == "list the routes"


def test_the_language_comes_from_the_locale(monkeypatch):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    assert locale_language() == "fr"
    monkeypatch.setenv("LC_ALL", "C")
    assert locale_language() == "en"
