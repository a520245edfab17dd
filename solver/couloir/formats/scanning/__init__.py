"""Reading a printed book from a PDF, scans or photos, with no art known in advance.

`importing.import_book` takes these steps in turn. Each gives frozen dataclasses that can be pickled, so a screen can
stop after any of them and let the user mend the result.

    pages = source_pages.list_pages(paths)                 # and read_page(page), for its pixels
    found = survey.survey(pages, size)                     # a Cut for each page of the book, by way of:
        grids.find_grids(image, size)                      # or grid_between(image, corners, size)
        cells.cut_cells(image, grid, page)
    groups = looks.group_cells(found.cuts)                 # each has its slots, the most typical first
    doubts.page_doubts(found, groups, first_page)
    tiles = naming.name_looks(found.cuts, groups, named)   # or ask the user
    book = drafting.build_book(found.cuts, groups, tiles, first_page)

Only this module and `importing` load without the extra `scan`.
"""

import os
from importlib.util import find_spec

from couloir.base.errors import InputError
from couloir.base.i18n import _


def require_libraries() -> None:
    if not all(map(find_spec, ("cv2", "numpy", "PIL", "pypdfium2"))):
        raise InputError(_("reading a printed book needs an optional extra: pip install 'couloir[scan]'"))


def use_one_thread() -> None:
    """Call it before the libraries load, here or in a worker.

    The arrays are small, so threads would gain nothing, and on a large machine they would use up the memory limit.
    """
    for variable in "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM":
        os.environ.setdefault(variable, "1")
