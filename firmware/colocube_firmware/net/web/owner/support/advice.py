"""What an owner can do about each part's fault."""

_BUTTON = (
    "Look whether the button is jammed, and push its two plugs home. If the fault comes back, replace the "
    "switch, or lead its wires away from the LEDs' wires. A strike that it caused can be taken back on the "
    "console.",
    "ボタンが引っかかっていないか確かめ、2本の端子を奥まで差し込んでください。再発する場合は、スイッチを交換するか、"
    "配線をLEDの線から離してください。故障で付いたストライクはコンソールで取り消せます。",
)
_CONTACT = (
    "Check the two wires from the room's contact, and lead them away from mains and lock cables. Check its "
    "pin in Settings. Until then, the console can wake and reset the prop.",
    "部屋の接点からの2本の線を確かめ、電源や電気錠のケーブルから離してください。設定でピン番号も確かめてください。"
    "直るまでは、コンソールから装置を起こしたりリセットしたりできます。",
)
_ADVICE = {
    "display": (
        "Switch the prop off and push the display's four wires home. The clock is paused, and goes on by "
        "itself once the display is back.",
        "電源を切り、表示器の4本の線を奥まで差し込んでください。時計は止まっていて、表示器が戻ると自動で再開します。",
    ),
    "cube": (
        "Compare the LEDs' driver and pin in Settings with how the cube is wired, and follow any check below "
        "that fails. The prop keeps trying.",
        "設定にあるLEDのドライバーとピン番号が配線と合っているか確かめ、下の点検で問題が出たらその指示に従ってください。"
        "装置は再試行を続けます。",
    ),
    "buzzer": (
        "Compare the buzzer's pin in Settings with how it is wired. The game can be played without sound.",
        "設定にあるブザーのピン番号が配線と合っているか確かめてください。音がなくてもゲームは遊べます。",
    ),
    "speaker": (
        "Check that the speaker is plugged in and switched on, and that Settings names the right device. "
        "The game can be played without it.",
        "スピーカーが接続され、電源が入っているか、設定の音声デバイスが正しいかを確かめてください。"
        "スピーカーがなくてもゲームは遊べます。",
    ),
    "front_button": _BUTTON,
    "back_button": _BUTTON,
    "power": (
        "Use the official Raspberry Pi supply with a short cable, and give the LEDs a supply of their own. "
        "Turning the brightness down helps for now. The fault goes a minute after the last dip.",
        "Raspberry Piの純正電源と短いケーブルを使い、LEDには別の電源を用意してください。"
        "当面は明るさを下げると改善します。電圧が戻って1分たつと表示は消えます。",
    ),
    "storage": (
        "The SD card is full or no longer takes writing, so new runs may be lost when the power goes. "
        "Download a backup, and restore it on a new card.",
        "SDカードがいっぱいか、書き込めなくなっています。電源を切ると新しい記録が失われるおそれがあります。"
        "バックアップをダウンロードし、新しいカードに復元してください。",
    ),
    "database": (
        "New runs are saved, but earlier ones may be missing. Restore your latest backup to get them back. "
        "If it happens again, replace the SD card.",
        "新しい記録は保存されますが、以前の記録が失われた可能性があります。最新のバックアップを復元すると戻せます。"
        "再発する場合はSDカードを交換してください。",
    ),
    "lock": (
        "The prop can't work the lock, so open the box by hand when a team solves it. Compare the lock's pin "
        "in Settings with how it is wired.",
        "装置から錠を操作できません。クリアしたら手で箱を開けてください。設定にある錠のピン番号が配線と合っているか"
        "確かめてください。",
    ),
    "saved_lock": (
        "On the console, open the lock if the team has solved the puzzle, or reset if it has not.",
        "チームがクリア済みならコンソールで解錠し、そうでなければリセットしてください。",
    ),
    "book": (
        "Print the manual or the clue cards again, under Story and sound. Then say so on the console.",
        "「ストーリーと音」でマニュアルまたはカードを印刷し直し、コンソールで印刷済みのボタンを押してください。",
    ),
    "wake_input": _CONTACT,
    "reset_input": _CONTACT,
    "clock": (
        "There is nothing to do. The countdown keeps its own time, and the fault goes after a minute.",
        "対応は不要です。カウントダウンには影響せず、1分後に表示は消えます。",
    ),
    "web": (
        "The prop can't use the address or port in Settings. Change it back, or choose another port.",
        "設定されたアドレスまたはポートを使えません。元に戻すか、別のポートを選んでください。",
    ),
    "mqtt": (
        "Check that the room's control computer is on, and on the same network. Then check its address, user "
        "name and password under MQTT in Settings. The prop connects again by itself.",
        "部屋の制御用コンピューターが起動していて、同じネットワークにあるか確かめてください。次に、設定のMQTTでアドレス、"
        "ユーザー名、パスワードを確かめてください。装置は自動で再接続します。",
    ),
    "webhooks": (
        "Check that the device that the prop calls is on, and on the same network. Then test that webhook in "
        "Settings.",
        "装置が呼び出す機器が起動していて、同じネットワークにあるか確かめてください。次に、設定でそのWebhookをテストして"
        "ください。",
    ),
}
_OTHERWISE = (
    "Between games, switch the prop off and on again. If the fault comes back, send the support file below "
    "to whoever looks after the prop.",
    "ゲームの合間に電源を入れ直してください。再発する場合は、下のサポート用ファイルを装置の管理者に送ってください。",
)


def advice_for(part: str) -> dict[str, str]:
    english, japanese = _ADVICE.get(part, _OTHERWISE)
    return {"en": english, "ja": japanese}
