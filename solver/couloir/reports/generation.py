"""What to tell the author about a book that `generate` made: its level, and whatever it falls short of."""

from couloir.base.i18n import _, decimal
from couloir.generator.acceptance import Generation, Miss
from couloir.reports.rating import level_names
from couloir.rules.rulebook import rulebook_of

_MOST_LISTED = 20


def rated(made: Generation) -> str:
    level, score = level_names()[made.rating.level or "easy"], decimal(made.rating.score or 0)
    return _("It rates {level}, with a score of {score}.").format(level=level, score=score)


def generation_notes(made: Generation) -> list[str]:
    notes = [_miss(made, miss) for miss in made.misses]
    if made.idle_tiles:
        tiles = rulebook_of(made.book).tiles
        names = [f"{cell} ({tiles[made.book.tile(cell)].label})" for cell in made.idle_tiles]
        message = _("These tiles of the draft do not matter: {tiles}. Leave more ? round them, or try another seed.")
        notes.append(message.format(tiles=", ".join(names[:_MOST_LISTED] + ["..."] * (len(names) > _MOST_LISTED))))
    if made.lost_traps:
        message = _("These trap: lines could not be made true, and are left out: {cells}.")
        notes.append(message.format(cells=", ".join(map(str, made.lost_traps))))
    if made.idle_rules:
        message = _("No place was found where these house rules decide something: {rules}.")
        notes.append(message.format(rules=", ".join(made.idle_rules)))
    if made.hinging_readings:
        message = _(
            "The route depends on these readings: {readings}. Say which you mean with a reading: line, or leave more ? "
            "round the tiles that couloir readings names."
        )
        notes.append(message.format(readings=", ".join(made.hinging_readings)))
    return notes


def _miss(made: Generation, miss: Miss) -> str:
    message = {
        "level": _("No {level} book was found with these pages, tiles and rules; this one is the nearest."),
        "climb": _("The book does not grow harder from its first pages to its last."),
        "traps": _("Traps beside the route: {found}, where the level's bound is {wanted}."),
        "decoys": _("Weapons and Bridges off the route: {found}, where the level asks for {wanted}."),
        "returns": _("Returns to an earlier spread: {found}, where the level asks for {wanted}."),
        "reader": _("A reader who does not work the rules out may find the route."),
    }[miss.kind]
    return message.format(level=level_names()[made.difficulty], found=miss.found, wanted=miss.wanted)
