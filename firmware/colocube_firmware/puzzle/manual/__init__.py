"""What players read on paper: the manual, its cards and the table sign. Only `pages` imports Jinja2."""

PAPERS = ("a4", "letter")
COMMON_BOOK = (
    "book.seed is 0, so this is the code book that anyone can print. For one of your own, set book.seed "
    "to a large random number."
)
