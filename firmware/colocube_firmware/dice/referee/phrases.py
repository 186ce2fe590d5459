"""What the referee says of its own accord."""

from colocube_firmware.common.words import Text, pgettext

HELP = (
    Text(
        "Roll: dice1 to dice9, dice0 (ten dice), dicex (100), サイコロ (one), 丁半 (two), ちんちろ (three), "
        "ダイスポーカー (five)."
    ),
    Text(
        "Games: games, rules GAME, play GAME, or play GAME me cpu to start at once. "
        "At an open table: join, cpu, start."
    ),
    Text(
        "In a game: the moves offered, auto (the computer moves for you), status, leave, abandon. {languages}"
    ),
)
KEYBOARD_NAME = pgettext("a name for whoever types", "Player")
SPEAKS = pgettext("name this catalogue's language", "The referee now speaks English.")
OPENED = Text(
    "{name} opens a table of {title} for {players} players. Say join to sit down, cpu to add a computer, "
    "and start when all are here."
)
SEATED = Text("At the table for {title}: {names}.")
BEGINS = Text("{title} begins: {names}.")
TO_MOVE = Text("{name} to move{context}: {moves}")
TAKEN_OVER = Text("{name} leaves, and the computer takes over.")
CLOSED = Text("The table is closed.")

TOO_LONG = Text("A line has at most {limit} characters.")
UNKNOWN = Text("{typed} is not a command. Say help for the list.")
NO_SUCH_GAME = Text("There is no game {typed}. Say games for the list.")
WHICH_GAME = Text("Name a game. Say games for the list.")
NO_SUCH_LANGUAGE = Text("Say {choices}.")
NO_TABLE = Text("No game is on. Say play and a game's name.")
BUSY = Text(
    "This table is playing {title}. A player may say abandon; so may anyone after {minutes} idle minutes."
)
BEGUN = Text("The game has already begun.")
NOT_BEGUN = Text("The game has not begun. Say start.")
NOT_SEATED = Text("{name} is not at the table.")
ALREADY_SEATED = Text("{name} is already at the table.")
WRONG_COUNT = Text("{title} is for {players} players, not {count}.")
ONLY_YOURSELF = Text(
    "Name me once, and cpu for each computer. Other people join an open table by themselves."
)
ILLEGAL = Text("{typed} is not legal now. {prompt}")
OUT_OF_TURN = Text("It is not {name}'s turn. {prompt}")
