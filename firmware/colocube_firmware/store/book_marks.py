"""A code book's mark is printed and read aloud, so a new one must spell nothing rude."""

from colocube_engine.book import book_mark

_AS_LETTERS = str.maketrans("3479", "EATG")
_VOWELS = set("AEUY34")
# Only what a mark's signs can spell, with digits read as letters.
_RUDE = """
    FUC FUK FUX FCK FCU FKU FKN FKR FAK FAC FEC FEK FUG FAG FAP FAT FART PHUK WTF CUNT CNT KUNT CUM CUCK
    TWAT TWT TURD CRAP WANK WNK RAPE RTRD TARD NUDE NUTZ PRN PEE PMP JAP KYKE NGR NGA NGG GAY HUMP JERK
    MUFF WANG WHR THUG DAMN DEAD HATE METH WEED XXX KKK PRCK DCK DYK
    PUT PENE PETE CACA CAGA CAGU MEA TETA PAJA PTA PTM CTM HDP MRD JDR CHUP RAJA
    KACK FURZ HURE NUTT NEGR JUDE DEPP NPD AFD HH HJ
    MANK MNK UNK UNCH CHNK CHNP HAGE ETA ECCH
"""


def is_rude(seed: int) -> bool:
    """In English, Spanish, German or romanised Japanese."""
    mark = book_mark(seed).translate(_AS_LETTERS)
    return any(word in mark for word in _RUDE.split())


def spells_nothing(seed: int) -> bool:
    """No list is ever whole, but without a vowel there is no word in any of those languages."""
    return _VOWELS.isdisjoint(book_mark(seed)) and not is_rude(seed)
