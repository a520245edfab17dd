"""The words of the reader's screen. The scripts fill in the {fields}."""

from couloir.base.i18n import _, decimal
from couloir.explain.hints import SENTENCES


def wording() -> dict[str, str]:
    hints = {f"hint_{key}": _(text) for key, text in SENTENCES.items()}
    return _screen() | _binding() | _keeping() | _reasons() | hints


def _screen() -> dict[str, str]:
    return {
        "needsScripts": _("This page needs JavaScript."),
        "board": _("The pages"),
        "previous": _("Previous pages"),
        "next": _("Next pages"),
        "onePage": _("Page {number}"),
        "twoPages": _("Pages {first}–{last}"),
        "findWalker": _("Back to {cell}"),
        "walking": _("You are on {cell}"),
        "won": _("You have reached the Exit."),
        "dead": _("You died on {cell}"),
        "refused": _("Not that way"),
        "moves": _("Moves: {count}"),
        "numbered": _("Move {number}: {text}"),
        "tip": _("Walk with the arrow keys, or tap a cell."),
        "inspect": _("Inspect"),
        "inspectOffer": _("Inspect tells what a tile does, at no risk."),
        "inspectTip": _("Pick any cell to read about its tile. Press Inspect again to walk on."),
        "mayChange": _("Other tiles may change that."),
        "gone": _("This tile is gone, so its cell is empty."),
        "readAll": _("Read it all"),
        "leapTip": _("To jump, tap the dotted ring where you would land, or press the arrow toward it."),
        "leap": _("Go to {cell} ({tile})"),
        "stepBack": _("Step back"),
        "pencil": _("Pencil"),
        "pencilTip": _("Pick a cell to cross it out, or to rub the cross out. Press Pencil again to walk on."),
        "hint": _("Hint"),
        "moreHint": _("More"),
        "thinking": _("Thinking…"),
        "hintWhenDead": _("That step was fatal. Step back, and ask again."),
        "hintUnknown": _("There are too many possibilities from here: this page cannot tell if you can still win."),
        "hintLostSomewhere": _("You can no longer win, but this page cannot tell which move lost."),
        "beforeMistake": _("Go back to just before that move"),
        "rules": _("Rules"),
        "seeRule": _("See it in the rules"),
        "howToPlay": _("How to play"),
        "menu": _("Menu"),
        "journal": _("So far"),
        "nothing": _("Nothing yet."),
        "close": _("Close"),
        "cancel": _("Cancel"),
        "keys": _(
            "Keys: arrows walk (on hexagons, Shift takes the other diagonal), Enter takes a far move, Backspace steps "
            "back, Page Up and Page Down turn the pages, I inspects a tile, X is the pencil, H a hint, and R the rules."
        ),
        "left": _("Go left"),
        "right": _("Go right"),
        "up": _("Go up"),
        "down": _("Go down"),
        "upLeft": _("Go up and left"),
        "upRight": _("Go up and right"),
        "downLeft": _("Go down and left"),
        "downRight": _("Go down and right"),
    }


def _binding() -> dict[str, str]:
    return {
        "spine": _("spine"),
        "outerEdge": _("outer edge"),
        "spread": _("spread {first}–{last}"),
        "leaf": _("leaf {first}–{last}"),
        "seeSpread": _("see the whole spread"),
        "seePage": _("see one page"),
        "aboutSpine": _(
            "The dark bar is the spine. An even page lies on its left and the next page on its right: the two make a "
            "spread."
        ),
        "aboutEdge": _(
            "The dashed line is an outer edge, where the page turns. An odd page and the next are the front and the "
            "back of one leaf."
        ),
        "aboutSeams": _(
            "Cells touch when they share a side, even across the spine or an outer edge. But a rule about a spread "
            "stops at its outer edges."
        ),
        "onlyOn": _("{name}, only on these pages: {pages}."),
    }


def _keeping() -> dict[str, str]:
    return {
        "restart": _("Start again"),
        "restartQuestion": _("Erase your walk and your pencil marks, and start again?"),
        "undo": _("Bring back the erased walk"),
        "erasedWalk": _("Moves: {moves}, as far as {cell}. Pencil marks: {crosses}."),
        "swapQuestion": _(
            "This replaces your present walk (moves: {moves}; pencil marks: {crosses}), which you can bring back "
            "from the menu. Go on?"
        ),
        "wholeInMenu": _("The menu keeps the whole walk and its pencil marks, should the book change back."),
        "stillHolds": _("The book has changed, and your whole walk still holds."),
        "cut": _(
            "The book has changed, so your walk was cut after {cell}. Moves lost: {count}, from the one to {next}."
        ),
        "cutAll": _("The book has changed, and its Entrance is no longer at {cell}. Moves lost: {count}."),
        "notKept": _("This browser does not let the page keep your walk, so closing it will lose the walk."),
    }


def _reasons() -> dict[str, str]:
    return {
        "decimalPoint": decimal(0.5)[1],
        "and": _("{others} and {last}"),
        "tileAt": _("the {tile} at {cell}"),
        "prefixed": _("{cell}: {text}"),
        "ruleNumber": _("rule {number}"),
        "ruleTitled": _("rule {number}: {title}"),
        "causeNumber": _("{text} (rule {number})"),
        "causeName": _("{text} ({name} rule)"),
        "safe": _("{cell} is safe: {text}"),
        "deadly": _("{cell} is deadly: {text}"),
        "blocked": _("{cell} is blocked: {text}"),
        "emptyNow": _("it is empty now"),
        "unthreatened": _("nothing threatens it ({tile})"),
        "edge": _("The book ends there."),
        "tooFar": _("You cannot get there in one move."),
        "barred": _("a house rule bars this move"),
        "unsafeAfter": _("{target} would not be safe once the walker had arrived"),
        "short": _("this move costs {cost} and you have {left} ({counter})"),
        "paid": _("it costs {cost} and leaves {left} ({counter})"),
        "step": _("{target} touches {source}, and is safe"),
        "houseWay": _("a house rule leads from {source} to {target}"),
        "removes": _("arriving on {arrival} removes the {tile} at {cell}"),
        "picksUp": _("the walker picks up: {things}"),
        "loses": _("the walker loses: {things}"),
    }
