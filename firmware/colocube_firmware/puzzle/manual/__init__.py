"""What players read on paper: the manual, its cards and the table sign. Only `pages` imports Jinja2."""

PAPERS = ("a4", "letter")
COMMON_BOOK = (
    "book.seed is 0, so this is the simulator's sample code book. A real prop makes its own as it first "
    "starts: print from the prop after that."
)
