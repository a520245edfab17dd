"""The words of the import's page, which has the editor's too."""

from couloir.base.i18n import _


def import_wording() -> dict[str, str]:
    return _frame() | _pages() | _pictures() | _finishing()


def _frame() -> dict[str, str]:
    return {
        "importTitle": _("Import a printed book"),
        "importKept": _("Each change is kept as you make it."),
        "importOffline": _("The sandbox does not answer. All that you see here is kept; start it again to go on."),
        "steps": _("Steps"),
        "stepPictures": _("Pictures"),
        "stepFinish": _("Finish"),
        "toEditor": _("Editor"),
        "startAgain": _("Start again"),
        "startAgainQuestion": _("Delete this import, with its scans and the names that you gave?"),
        "dropTitle": _("Drop a PDF, scans or photos here"),
        "dropHelp": _(
            "An image shows one page or one spread, with the whole of each grid. Files are put in the order of their "
            "names, and never leave this computer."
        ),
        "chooseFiles": _("Choose files…"),
        "working": _("Reading the book…"),
        "stop": _("Stop"),
        "retry": _("Try again"),
        "halted": _("The pages have not all been read."),
    }


def _pages() -> dict[str, str]:
    return {
        "galleryTip": _("Check the grid that was found on each page. Pick a page to mend it."),
        "cornersTip": _("If a grid is wrong, drag its corners, or move them with the arrow keys."),
        "noGridTip": _("No grid was found here. If this is a page of the maze, add one and drag its corners."),
        "noGrids": _("No grid was found. Give its rows and columns, or pick a page and add a grid yourself."),
        "noGrid": _("no grid"),
        "leftOut": _("left out"),
        "allPages": _("All pages"),
        "corner": _("Corner {number} of the grid"),
        "oneMoment": _("One moment…"),
        "addGrid": _("Add a grid"),
        "turn": _("Turn"),
        "turnAll": _("Turn all pages"),
        "turnAllQuestion": _("Turn all pages? The pictures will have to be named again, unless you turn them back."),
        "leaveOut": _("Leave page {number} out"),
        "putBack": _("Put the grid back"),
        "moveEarlier": _("Move earlier"),
        "moveLater": _("Move later"),
        "addFiles": _("Add files…"),
        "addBefore": _("Add files before this one…"),
        "removeFile": _("Remove this file"),
        "removeFileQuestion": _("Remove {name} from the import, with all its pages?"),
        "wholeBook": _("The whole book"),
        "firstPage": _("Number of the first page"),
        "searchAgain": _("Find grids of this size"),
        "resizeQuestion": _("Look for every grid again? Where one comes out different, its cells must be named again."),
        "doubts": _("Pages in doubt"),
        "showPage": _("Show"),
        "answerMissing": _("Nothing is missing"),
        "answerKeep": _("Keep it"),
        "answerRight": _("That is right"),
        "addMissing": _("Add the page…"),
        "toPictures": _("Name the pictures"),
    }


def _pictures() -> dict[str, str]:
    return {
        "noPictures": _("The pictures will be here once the pages have been read."),
        "pictureOf": _("Picture {number} of {total}"),
        "cellCount": _("Cells: {count}. This one is {cell}."),
        "unnamed": _("no name yet"),
        "nameTip": _("Pick its tile in the palette, or type its name and press Enter."),
        "leastTypical": _("Least typical first. Pick any that show something else."),
        "showMore": _("Show more"),
        "splitOff": _("Split off"),
        "strayTip": _("A tile that you pick now names only these."),
        "allPictures": _("All pictures, the commonest first"),
        "allNamed": _("Every picture has a name."),
    }


def _finishing() -> dict[str, str]:
    return {
        "pagesRead": _("Pages {first} to {last}, of {rows} × {columns} cells."),
        "checkNumbers": _("Page numbers are not read, so compare the last one with the book's."),
        "doubtsLeft": _("Questions about the pages that need an answer: {count}."),
        "unnamedLeft": _("Pictures with no name: {count}. Their cells will be ?."),
        "printedRules": _("Words are not read. Tick each page by which the book prints this rule."),
        "printedRule": _("Page {number}: rule “{rule}”"),
        "openBook": _("Open the book in the editor"),
        "openHelp": _("It is checked there, and each page is shown beside its scan."),
    }
