"""Numbers that clingo cannot hold, in a rule file, a setting and a certificate's book.lp."""

import pytest

import couloir
from couloir.proof import checker

BOOK = "rules: oil.lp\npage 2\nentrance . exit\n"
OIL = "counter(oil, 5, 5).\nspends(From, To, oil, {}) :- move(From, To, _).\n"
TOO_LARGE = [
    "4294967297",
    "2147483648",
    "-4294967295",
    "0x100000001",
    "0b1" + "0" * 31 + "1",
    "65536 * 65536 + 1",
    "2147483647 + 2147483647 + 3",
    "0 - 2147483647 - 2147483647",
    "2 ** 32 + 1",
    "9 ** 999999999",
    "65536 * 65536 / 65536",
    "(1; 65536) * 65536",
    "(1..65536) * |-65536|",
    "(131072 / 2) * (65536 ? 1)",
    "half * half",
    "To + 4294967297 - To",
]
FITTING = ["2147483647", "0x7FFFFFFF", "46340 * 46340", "2 ** 30", "half * 2 - 131071", "(-1) ** 2000000000", "1 / 0"]
FITTING += ["1" + " + 0" * 1500, "2 / 65536 * 65536 * 65536", "( 1 ) - less"]
CONSTANTS = "#const half = quarter + quarter.\n#const quarter = 32768. #const less = -5.\n"


def load(folder, rules, lines=""):
    (folder / "oil.lp").write_text(rules, encoding="utf-8")
    (folder / "a.book").write_text(lines + BOOK)
    return couloir.load(folder / "a.book")


@pytest.mark.parametrize("term", [*TOO_LARGE, pytest.param("9" * 5000, id="5000 digits")])
def test_a_rule_file_is_refused_at_the_line(tmp_path, term):
    with pytest.raises(couloir.InputError, match=r"oil\.lp:2.*cannot hold"):
        load(tmp_path, OIL.format(term) + CONSTANTS)


@pytest.mark.parametrize("term", TOO_LARGE)
def test_so_is_a_certificate(term):
    with pytest.raises(checker.Refusal) as refusal:
        checker.Rules(OIL.format(term) + CONSTANTS)
    assert refusal.value.args == (checker.OVERFLOWS, {"line": 2})


def test_a_constant_counts_in_every_file(tmp_path):
    (tmp_path / "more.lp").write_text(CONSTANTS)
    with pytest.raises(couloir.InputError, match=r"oil\.lp:2.*cannot hold"):
        load(tmp_path, OIL.format("half * half") + '#include "more.lp".')


def test_what_fits_is_taken_and_so_are_digits_in_text(tmp_path):
    rules = OIL.format(3) + CONSTANTS + 'note("é 4294967297", 12, x4294967297). % 4294967297\n'
    rules += "".join(f"amount({term}).\n" for term in FITTING) + "trap(0, odd) :- amount(0), note(_, _, _).\n"
    made = couloir.certify(load(tmp_path, rules), tmp_path / "made")
    assert (made.check.verdict, made.written) == ("none", True)


def test_a_constant_that_leads_back_to_itself_is_bad_input(tmp_path):
    rules = OIL.format("a") + "#const a = b + 1. #const b = a."
    with pytest.raises(couloir.InputError):
        load(tmp_path, rules)
    with pytest.raises(checker.Refusal):
        checker.Rules(rules)


def test_a_setting_must_fit_once_it_is_counted_in_steps(tmp_path):
    rules = "parameter(oil, 1). allows_number(oil, 0, 100000000). per_unit(oil, 1000).\n"
    rules += "counter(oil, Drops, Drops) :- setting(oil, Drops).\n"
    assert load(tmp_path, rules, "set: oil=2147483\n")
    with pytest.raises(couloir.InputError, match="from 0 to 2147483"):
        load(tmp_path, rules, "set: oil=4294967.297\n")
