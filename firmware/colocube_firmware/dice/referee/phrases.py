"""What the referee says of its own accord."""

from colocube_engine.dice import Words

HELP = (
    Words(
        "Roll: dice1 to dice9, dice0 (ten dice), dicex (100), サイコロ (one), 丁半 (two), ちんちろ (three), "
        "ダイスポーカー (five).",
        "振る：dice1～dice9、dice0（10個）、dicex（100）、サイコロ（1個）、丁半（2個）、ちんちろ（3個）、"
        "ダイスポーカー（5個）",
    ),
    Words(
        "Games: games, rules GAME, play GAME, or play GAME me cpu to start at once. "
        "At an open table: join, cpu, start.",
        "ゲーム：ゲーム一覧、ルール ゲーム名、プレイ ゲーム名（すぐ始めるなら「プレイ ゲーム名 自分 cpu」）。"
        "募集中は 参加、cpu、開始",
    ),
    Words(
        "In a game: the moves offered, auto (the computer moves for you), status, leave, abandon. "
        "日本語：lang ja",
        "対戦中：表示された手、おまかせ（1手だけCPUに任せる）、状況、退席、中止。English: lang en",
    ),
)
KEYBOARD_NAME = Words("Player", "プレイヤー")
SPEAKS = Words("The referee now speaks English.", "日本語で進行します。")
OPENED = Words(
    "{name} opens a table of {title} for {players} players. Say join to sit down, cpu to add a computer, "
    "and start when all are here.",
    "{name}が{title}（{players}人）の卓を開きました。「参加」で着席、「cpu」でCPUを追加、そろったら「開始」。",
)
SEATED = Words("At the table for {title}: {names}.", "{title}の参加者：{names}")
BEGINS = Words("{title} begins: {names}.", "{title}を始めます：{names}")
TO_MOVE = Words("{name} to move{context}: {moves}", "{name}の番{context}：{moves}")
TAKEN_OVER = Words("{name} leaves, and the computer takes over.", "{name}が退席し、CPUが引き継ぎます。")
CLOSED = Words("The table is closed.", "卓を閉じました。")

TOO_LONG = Words("A line has at most {limit} characters.", "1行は{limit}文字までです。")
UNKNOWN = Words(
    "{typed} is not a command. Say help for the list.",
    "{typed}というコマンドはありません。「ヘルプ」をどうぞ。",
)
NO_SUCH_GAME = Words(
    "There is no game {typed}. Say games for the list.",
    "{typed}というゲームはありません。「ゲーム一覧」をどうぞ。",
)
WHICH_GAME = Words(
    "Name a game. Say games for the list.", "ゲーム名を指定してください。「ゲーム一覧」をどうぞ。"
)
NO_SUCH_LANGUAGE = Words("Say lang en or lang ja.", "lang en か lang ja を指定してください。")
NO_TABLE = Words(
    "No game is on. Say play and a game's name.", "卓がありません。「プレイ ゲーム名」で始めます。"
)
BUSY = Words(
    "This table is playing {title}. A player may say abandon; so may anyone after {minutes} idle minutes.",
    "この卓は{title}の途中です。参加者は「中止」できます。{minutes}分動きがなければ誰でもできます。",
)
BEGUN = Words("The game has already begun.", "ゲームはもう始まっています。")
NOT_BEGUN = Words("The game has not begun. Say start.", "まだ始まっていません。「開始」で始めます。")
NOT_SEATED = Words("{name} is not at the table.", "{name}は参加していません。")
ALREADY_SEATED = Words("{name} is already at the table.", "{name}はもう参加しています。")
WRONG_COUNT = Words(
    "{title} is for {players} players, not {count}.", "{title}は{players}人用です。{count}人では遊べません。"
)
ONLY_YOURSELF = Words(
    "Name me once, and cpu for each computer. Other people join an open table by themselves.",
    "指定できるのは「自分」1回と「cpu」だけです。ほかの人は募集中の卓に「参加」します。",
)
ILLEGAL = Words("{typed} is not legal now. {prompt}", "{typed}は今は出せません。{prompt}")
OUT_OF_TURN = Words("It is not {name}'s turn. {prompt}", "{name}の番ではありません。{prompt}")
