"""What the owner must be told, and agree to, before a change is made."""

import errno
import socket
from collections.abc import Iterator

from colocube_firmware.config import Config
from colocube_firmware.config.form import needs_installer
from colocube_firmware.config.parts import rewired
from colocube_firmware.config.settings import WebSection
from colocube_hardware.strips import spi_frame_bytes

INSTALLER = "sudo /opt/colocube/current/source/deploy/install.sh"

Risk = dict[str, str]
"""A key, and what changing it may cost in each language."""

_WORDS = {
    "wiring": (
        "This must match how the prop is really wired, or a part stops working.",
        "実際の配線と合っていないと、その部品は動かなくなります。",
    ),
    "lock": (
        "The box lock may open or close as soon as this is saved.",
        "保存した時点で、箱のロックが開いたり閉じたりすることがあります。",
    ),
    "by hand": (
        "The config file was edited by hand here since the prop last read it. This replaces that edit.",
        "この項目は設定ファイルで直接書き換えられています。保存すると、その変更は上書きされます。",
    ),
    "off": (
        "This turns these pages off. Only editing the config file on the Pi brings them back.",
        "このページは使えなくなります。元に戻すには、Pi 上で設定ファイルを直接編集するしかありません。",
    ),
    "no owner": (
        "With no owner's password, this turns these pages off. Go back, and set an owner's password too.",
        "オーナー用パスワードがないと、このページは使えなくなります。戻って、オーナー用パスワードも設定してください。",
    ),
    "loopback": (
        "Only a browser on the Pi itself will reach these pages. No phone will, not even to undo this.",
        "Pi 本体のブラウザーからしか開けなくなります。スマートフォンからは、元に戻すこともできません。",
    ),
    "web.host": (
        "The prop will answer only at {web.host}. If you can't reach it there, you are locked out.",
        "装置は {web.host} でのみ応答します。そこに接続できないと、このページに戻れなくなります。",
    ),
    "any port": (
        "The prop will pick another port each time it starts, and only its log will say which.",
        "起動のたびにポートが変わり、その番号はログでしか分からなくなります。",
    ),
    "web.port": (
        "These pages move to port {web.port}. Bookmarks, printed QR codes and room software need the new "
        "address, and you sign in again there.",
        "このページはポート {web.port} に移ります。ブックマーク、印刷した QR コード、ルーム管理ソフトの"
        "アドレスを直し、もう一度サインインしてください。",
    ),
    "not ours": (
        "{web.host} is not an address of this Pi now. If it isn't at the next start, no page will open.",
        "{web.host} は現在この Pi のアドレスではありません。次の起動時もそうなら、ページを開けません。",
    ),
    "port taken": (
        "Another program has port {web.port}. If it still has at the next start, no page will open.",
        "ポート {web.port} はほかのプログラムが使っています。次の起動時もそうなら、ページを開けません。",
    ),
    "low port": (
        f"Port {{web.port}} needs the installer, or no page opens after a restart. Run {INSTALLER}",
        "ポート {web.port} にはインストーラーが必要です。実行しないと、再起動後はページを開けません。"
        f"次を実行してください：{INSTALLER}",
    ),
    "installer": (
        f"Afterwards, run this on the Pi: {INSTALLER}",
        f"保存したあと、Pi で次を実行してください：{INSTALLER}",
    ),
    "web.names": (
        "The prop stops answering to the names that you took out. If you came by one, use its IP address.",
        "削除した名前では接続できなくなります。その名前で開いている場合は、IP アドレスで開き直してください。",
    ),
    "web.owner_token": (
        "Write the new password down: it can't be shown again. The owner's other browsers are signed out.",
        "新しいパスワードは二度と表示できないので、控えておいてください。ほかのブラウザーはサインアウトされます。",
    ),
    "prop.id": (
        "Every other browser is signed out, and the prop's MQTT topics change with its name.",
        "ほかのブラウザーはすべてサインアウトされ、MQTT のトピックも新しい名前に変わります。",
    ),
    "book.seed": (
        "Every code book that you have printed becomes wrong. Print them again.",
        "印刷済みのコードブックはすべて使えなくなります。印刷し直してください。",
    ),
    "book.public": (
        "Anyone on the prop's network can then read the code book, with every answer in it. That suits a "
        "convention, but not an escape room.",
        "装置と同じネットワークにいる人は誰でも、答えがすべて載ったコードブックを読めるようになります。"
        "イベント向きの設定で、脱出ゲームには向きません。",
    ),
    "prop.history": (
        "The oldest runs beyond this number are deleted for good. To keep them, make a backup first.",
        "この件数を超える古い記録は完全に削除されます。残すには、先にバックアップを作ってください。",
    ),
}


# These need the installer only to enlarge the kernel's SPI buffer.
_FRAME_SIZE = ("cube.body", "cube.pixel_order", "cube.strip_length")


def risks(old: Config, new: Config, edited_by_hand: list[str]) -> list[Risk]:
    """It may block on looking a name up."""
    found = [*((key, "by hand") for key in edited_by_hand), *_causes(old, new)]
    return [
        {"key": key, "en": _WORDS[why][0].format(web=new.web), "ja": _WORDS[why][1].format(web=new.web)}
        for key, why in found
    ]


def _causes(old: Config, new: Config) -> Iterator[tuple[str, str]]:
    over_spi = new.cube.driver == "spi" or new.cube.pin == 10
    outgrows_buffer = over_spi and spi_frame_bytes(new.cube) > spi_frame_bytes(old.cube)
    for key in rewired(old.wiring, new.wiring):
        yield key, "lock" if key.startswith("lock.") else "wiring"
        if needs_installer(key) and (outgrows_buffer or key not in _FRAME_SIZE):
            yield key, "installer"
    was, web = old.web, new.web
    if was.enabled and not web.enabled:
        yield "web.enabled", "off"
    if web.owner_token != was.owner_token:
        yield "web.owner_token", "web.owner_token" if web.owner_token else "off"
    elif not web.owner_token and (web.token or not web.loopback):  # a simulator's pages, open until now
        yield "web.token", "no owner"
    if web.host != was.host and web.host not in ("0.0.0.0", "::"):
        yield "web.host", "loopback" if web.loopback else "web.host"
    if web.port != was.port:
        yield "web.port", "web.port" if web.port else "any port"
    if web.enabled and (web.host, web.port) != (was.host, was.port):
        yield from _cannot_listen(web, web.port if web.port != was.port else 0)
    if set(was.names) - set(web.names):
        yield "web.names", "web.names"
    if new.prop.id != old.prop.id:
        yield "prop.id", "prop.id"
    if new.book.seed != old.book.seed:
        yield "book.seed", "book.seed"
    if new.book.public and not old.book.public:
        yield "book.public", "book.public"
    if new.prop.history < old.prop.history:
        yield "prop.history", "prop.history"


def _cannot_listen(web: WebSection, port: int) -> Iterator[tuple[str, str]]:
    """The running server would stay where it is, and the owner would find out only after a restart."""
    try:
        socket.create_server(
            (web.host, port), family=socket.AF_INET6 if ":" in web.host else socket.AF_INET
        ).close()
    except (OSError, TypeError, UnicodeError) as error:
        why = {errno.EADDRINUSE: "port taken", errno.EACCES: "low port"}.get(getattr(error, "errno", 0))
        yield ("web.port", why) if why else ("web.host", "not ours")
