"""The page's own words. They are here, and not in its scripts, so that they share the product's catalogue."""

from couloir.base.i18n import _


def wording() -> dict[str, str]:
    return _frame() | _waiting() | _editing() | _book() | _checking() | _keys()


def _frame() -> dict[str, str]:
    return {
        "needsScripts": _("The sandbox needs JavaScript."),
        "play": _("Play"),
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
        "needsNewFile": _("Not saved: this change would move cells in a workbook that holds formulas."),
        "downloadNew": _("Download the book as a new workbook"),
        "newWorkbook": _("{name}-new.xlsx"),
        "close": _("Close"),
        "replaceScratch": _("The scratch book has changes that you have not downloaded. Replace it?"),
        "restored": _("Your unsaved changes from last time are back."),
        "changedOnDisk": _(
            "Another program has changed the file. Nothing has been overwritten. Choose the one version to keep."
        ),
        "loadTheirs": _("Load the file's version"),
        "keepMine": _("Overwrite it with mine"),
        "unreadable": _("The file on disk cannot be read as a book now:"),
        "trouble": _("There is a problem with the copy of your unsaved changes:"),
        "rulesFault": _("A rule file has a fault. Mend it, and the sandbox will carry on:"),
        "offline": _(
            "The server is not answering. New edits wait in this browser until it is back at this same address."
        ),
        "offlineUnstored": _("The server is not answering. New edits wait in this tab alone, so do not close it."),
        "fileGone": _("File not found"),
        "missing": _("The file has been moved, renamed or deleted. The book is still open here."),
        "saveAgain": _("Save it there again"),
        "otherDraft": _("Another sandbox has left other unsaved changes to this book ({time})."),
        "showDraft": _("Switch to them"),
        "deleteDraft": _("Delete them"),
        "deleteDraftQuestion": _("Delete the unsaved changes of {time}? This cannot be undone."),
        "goAhead": _("Go ahead"),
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


def _waiting() -> dict[str, str]:
    return {
        "inherited": _("Edits that were waiting in this browser have been sent to the server."),
        "lockedOut": _("To get in, open the whole address that `couloir serve` printed, with cookies allowed."),
        "cannotTurn": _("The pages cannot be turned now, because the server cannot draw them."),
        "outdated": _("The book may have changed since you made these edits. Make them anyway, or cancel them?"),
        "pagesDiffer": _("The book ended on page {then}, and now ends on page {now}: edits may land on other pages."),
        "editOf": _("{what}: {details}"),
        "quoted": _("“{text}”"),
        "inPlaceOf": _("{new} in place of {old}"),
        "unplaced": _("This text is not in the book ({field}). {reason}"),
        "discardText": _("Discard this text"),
        "previewOnly": _("The pages show the preview of a fix. Apply it or close it before you edit them."),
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
        "trap": _("Trap"),
        "inspectTip": _("Pick a cell to see why it is safe, deadly or blocked."),
        "paintTip": _("Click or drag to paint {tile}."),
        "routeTip": _("Draw your route from the Entrance. Pick a far cell to get there by a shortest walk."),
        "roomTip": _("Pick two corners, or drag: all walks inside a room count as one. Pick a room to remove it."),
        "lockTip": _("Pick two corners, or drag: fixes leave locked cells alone. Pick a lock to remove it."),
        "requireTip": _("Pick a tile that must matter: without it, no walk may win."),
        "trapTip": _("Pick a tile that must guard: without it, some walk must be able to skip part of the route."),
        "roomCorner": _("Now pick the corner opposite {cell}."),
        "lockCorner": _("Now pick the corner opposite {cell}, or that cell again to lock it alone."),
        "roomRemoved": _("The room {place} is removed."),
        "lockRemoved": _("The lock on {place} is removed."),
        "undone": _("Undone: {what}"),
        "redone": _("Redone: {what}"),
        "applied": _("Fix applied: {what}"),
        "somePages": _("Pages {numbers}"),
        "zoomIn": _("Zoom in"),
        "zoomOut": _("Zoom out"),
        "zoomFit": _("Fit the pages to the window"),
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
        "resize": _("Resize"),
        "usual": _("{label} (default)"),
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
        "traps": _("Tiles that must guard"),
        "words": _("Words to print"),
        "author": _("Author"),
        "preface": _("Preface"),
        "colophon": _("Colophon"),
        "blurb": _("Blurb"),
        "chapter": _("Heading of page {number}"),
        "text": _("Text of page {number}"),
        "paragraphs": _("Each line is a paragraph."),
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
        "withFix": _("with this fix"),
        "forkKey": _("One route is the wide band, and the other is dotted."),
        "later": _("By the time the route gets here:"),
        "allWell": _("Nothing to mend, and nothing that looks like an oversight."),
        "also": _("Also:"),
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
        "doesMove": _("Move the cursor"),
        "doesDrag": _("Paint or draw while moving"),
        "doesUse": _("Use the tool on the cursor's cell"),
        "doesSearch": _("Search the tiles; Enter then paints the cursor's cell"),
        "doesErase": _("Empty the cell; with Room, Lock or Require, remove that from it"),
        "doesBack": _("Take back a step of the route"),
        "doesTurn": _("Turn the pages"),
        "doesZoom": _("Zoom in or out"),
        "doesEscape": _("Put the tool down, or close a preview"),
    }
