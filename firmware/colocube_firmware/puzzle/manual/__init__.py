"""What players read on paper: the manual and the table sign. Only `pages` imports Jinja2."""

PAPERS = ("a4", "letter")
