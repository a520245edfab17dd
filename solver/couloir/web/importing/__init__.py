"""The sandbox's screen for importing a printed book. It drives the steps of `formats/scanning/`.

    record.py        all that was found and decided
    folder.py        where that is kept, with the files and the pictures
    worker_steps.py  what the workers do: find the grids, and compare the cells
    actions.py       what the user does: mend the pages, name the pictures
    uploads.py       taking in the files
    importer.py      all of these, for the server's threads

Only `api`, `folder`, `record` and `wording` load without the extra `scan`.
"""
