"""The page's own words. They are here, and not in its scripts, so that they share the product's catalogue."""

from couloir.i18n import _


def wording() -> dict[str, str]:
    return _frame() | _editing() | _book() | _checking() | _playing() | _keys()


def _frame() -> dict[str, str]:
    return {
        "needsScripts": _("The sandbox needs JavaScript."),
        "edit": _("Edit"),
        "play": _("Play"),
        "mode": _("Mode"),
        "undo": _("Undo"),
        "redo": _("Redo"),
        "save": _("Save"),
        "saved": _("Saved"),
        "unsaved": _("Unsaved changes"),
        "noFile": _("Not in a file"),
        "untitled": _("Untitled book"),
        "file": _("File"),
        "new": _("New book…"),
        "open": _("Open a file…"),
        "backTo": _("Back to {name}"),
        "toScratch": _("Show the scratch book"),
        "revert": _("Discard unsaved changes"),
        "download": _("Download as"),
        "preparing": _("Preparing the download…"),
        "downloaded": _("Downloaded {name}."),
        "newTitle": _("New book"),
        "create": _("Create"),
        "cancel": _("Cancel"),
        "close": _("Close"),
        "replaceScratch": _("The scratch book has changes that you have not downloaded. Replace it?"),
        "restored": _("Your unsaved changes from last time are back."),
        "changedOnDisk": _("Another program has changed the file. Nothing has been overwritten."),
        "loadTheirs": _("Load the file's version"),
        "keepMine": _("Overwrite it with mine"),
        "unreadable": _("The file on disk cannot be read as a book now:"),
        "trouble": _("There is a problem with the copy of your unsaved changes:"),
        "rulesFault": _("A rule file has a fault. Mend it, and the sandbox will carry on:"),
        "offline": _("The server is not answering. Your edits are kept, and will be sent when it is back."),
        "noAnswer": _("The server is not answering."),
        "tooLarge": _("This is too large for the sandbox."),
        "board": _("The pages. Use the arrow keys."),
        "strip": _("The whole book"),
        "previous": _("Previous pages"),
        "next": _("Next pages"),
        "page": _("Page {number}"),
        "spread": _("Pages {first}–{last}"),
        "goTo": _("Go to page"),
        "faultsHere": _("{pages}, with something to look at"),
    }


def _editing() -> dict[str, str]:
    return {
        "tools": _("Tools"),
        "inspect": _("Inspect"),
        "paint": _("Paint"),
        "route": _("Route"),
        "room": _("Room"),
        "lock": _("Lock"),
        "require": _("Require"),
        "inspectTip": _("Pick a cell to see why it is safe, deadly or blocked."),
        "paintTip": _("Click or drag to paint {tile}."),
        "routeTip": _("Draw your route from the Entrance. Pick a far cell to get there by a shortest walk."),
        "roomTip": _("Drag from corner to corner: all walks inside a room count as one. Pick a room to remove it."),
        "lockTip": _("Drag over cells that fixes must leave alone. Pick a lock to remove it."),
        "requireTip": _("Pick a tile that must matter: without it, no walk may win."),
        "cornerTip": _("Now pick the opposite corner."),
        "stepBack": _("Remove the last step"),
        "cutRoute": _("End it at {cell}"),
        "clearRoute": _("Clear the route"),
        "palette": _("Tiles"),
        "search": _("Search tiles"),
        "noTile": _("No tile has that name."),
        "paletteTip": _(
            "On the pages, type a tile's name and Enter to paint it, or Alt-click a cell to take its tile."
        ),
        "statuses": _("Statuses"),
        "provisional": _("provisional"),
        "routeShown": _("Route to show"),
        "myRoute": _("My route"),
        "foundRoute": _("Route found"),
        "noRoute": _("No route shown"),
        "safe": _("safe"),
        "deadly": _("deadly"),
        "blocked": _("blocked"),
    }


def _book() -> dict[str, str]:
    return {
        "book": _("Book"),
        "title": _("Title"),
        "pages": _("Pages"),
        "rows": _("Rows"),
        "columns": _("Columns"),
        "addPage": _("Add a page at the end"),
        "insertBefore": _("Insert before {number}"),
        "insertSpread": _("Insert two after {number}"),
        "removePage": _("Remove page {number}"),
        "parity": _("Adding or removing one page turns every later page from left to right, or back."),
        "localRules": _("Local rules of this spread"),
        "readings": _("Readings"),
        "houseRules": _("House rules"),
        "bookRules": _("The book's own rules"),
        "rooms": _("Rooms"),
        "locks": _("Locked cells"),
        "required": _("Tiles that must matter"),
        "remove": _("Remove {what}"),
    }


def _checking() -> dict[str, str]:
    return {
        "check": _("Check"),
        "checking": _("Checking…"),
        "unique": _("Exactly one route"),
        "several": _("More than one route"),
        "none": _("No way to the Exit"),
        "undecided": _("Undecided"),
        "incomplete": _("Not a book yet"),
        "fixesStage": _("Looking for fixes…"),
        "warningsStage": _("Looking for oversights…"),
        "takeRoute": _("Make it my route"),
        "faults": _("What is wrong"),
        "fixes": _("Fixes, best first"),
        "warnings": _("Worth a look"),
        "more": _("{count} more"),
        "preview": _("Preview"),
        "apply": _("Apply"),
        "previewing": _("Preview of a fix. The book has not changed."),
        "forkKey": _("One route is the wide band, and the other is dotted."),
        "later": _("By the time the route gets here:"),
        "allWell": _("Nothing to mend, and nothing that looks like an oversight."),
        "also": _("Also:"),
    }


def _playing() -> dict[str, str]:
    return {
        "walking": _("You are on {cell}"),
        "won": _("You have reached the Exit."),
        "dead": _("You died on {cell}"),
        "refused": _("Not that way"),
        "cannotPlay": _("This book cannot be played yet"),
        "moves": _("Moves: {count}"),
        "playTip": _("Walk with the arrow keys, or tap a cell."),
        "takeBack": _("Step back"),
        "restart": _("Start again"),
        "carrying": _("You carry"),
        "nothing": _("Nothing yet."),
        "journal": _("So far"),
        "hints": _("Stuck?"),
        "hint1": _("Can I still win?"),
        "hint2": _("Tell me the rule"),
        "hint3": _("Show me the cell"),
        "thinking": _("Thinking…"),
        "beforeMistake": _("Go back to just before that move"),
        "left": _("Go left"),
        "right": _("Go right"),
        "up": _("Go up"),
        "down": _("Go down"),
        "up-left": _("Go up and left"),
        "up-right": _("Go up and right"),
        "down-left": _("Go down and left"),
        "down-right": _("Go down and right"),
    }


def _keys() -> dict[str, str]:
    return {
        "keys": _("Keyboard"),
        "keyShift": _("Shift"),
        "keyEnter": _("Enter"),
        "keyDelete": _("Delete"),
        "keyBackspace": _("Backspace"),
        "keyEscape": _("Esc"),
        "keyPages": _("Page Up, Page Down"),
        "keyLetters": _("A letter"),
        "doesMove": _("Move the cursor, or walk"),
        "doesDrag": _("Paint or draw while moving; on hexagons, walk the other diagonal"),
        "doesUse": _("Use the tool on the cursor's cell"),
        "doesSearch": _("Search the tiles; Enter then paints the cursor's cell"),
        "doesErase": _("Empty the cell"),
        "doesBack": _("Take back a step of the route or the walk"),
        "doesTurn": _("Turn the pages"),
        "doesEscape": _("Put the tool down, or close a preview"),
    }
