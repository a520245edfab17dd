"""The reader's screen: one HTML page that plays a book, for `render --play` and for `serve`.

The page knows no game rule and no winning walk. It is given the book's table of moves (`table`), the rule files'
reasons (`reasons`) and its pictures and words (`pictures`, `wording`). All that depends on the state is a literal of
one small ground program (`logic`), which the page evaluates. The scripts are in `static/`, and `page` joins it all.
"""
