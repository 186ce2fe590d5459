"""What `make card` checks, in order. Each step leaves the card as the next one needs it."""

import re

from tests.rigs import visits
from tests.rigs.card import image
from tests.rigs.card.machine import eventually
from tests.rigs.card.prop import CONFIG, CURRENT, UNFINISHED

PASSWORD = "the-owners-own"

_DIES_AT_START = "def notify(*fields): raise SystemExit('it is broken')\n"
_SPOILS_THE_RUNS = "import pathlib; pathlib.Path('/var/lib/colocube/colocube.db').write_text('spoilt')\n"
_HAS_FAILED = "test -e /run/colocube-card.log && grep 'could not' /boot/firmware/colocube-install.txt"
_SERVICE_IS_UP = f"test -e {UNFINISHED} && systemctl is-active -q colocube"


def claim(rig, page):
    code = eventually(lambda: re.fullmatch(r"\w{4}", rig.prop.display()), "the code")[0]
    page.open("/owner")
    page.type("#code", code)
    page.tap("Next")
    page.type("#owner", PASSWORD)
    page.tap("Claim the prop")
    rig.machine.until("test ! -e /var/lib/colocube/unclaimed")
    rig.prop.comes_up()


def a_cut_during_cloud_init_and_a_damaged_file_leave_an_explanation(rig):
    machine = rig.machine
    image.unzip_to_boot_drive(machine.disk, rig.first.with_name("card.zip"))
    damaged = rig.folder / rig.first.name
    damaged.write_bytes(rig.first.read_bytes()[:100_000])
    image.copy_to_boot_drive(machine.disk, damaged)
    machine.switch_on()
    machine.until("test -e /etc/netplan/50-cloud-init.yaml")
    machine.cut_the_power()
    machine.switch_on()
    machine.until(_HAS_FAILED)
    machine.until("! systemctl is-active colocube-card")
    machine.cut_the_power()
    assert "missing or damaged" in image.read_boot_drive(machine.disk, "colocube-install.txt")


def cut_the_install(rig, moment):
    machine = rig.machine
    image.unzip_to_boot_drive(machine.disk, rig.first.with_name("card.zip"))
    machine.switch_on()
    machine.until(f"{{ {moment}; }} || {{ {_HAS_FAILED}; }}")
    machine.cut_the_power()
    note = image.read_boot_drive(machine.disk, "colocube-install.txt")
    assert "switched off before it had finished" in note, note


def the_power_goes_during_the_build(rig):
    cut_the_install(rig, "test -e /opt/colocube/releases/*/venv/bin/python")


def the_power_goes_at_the_first_start(rig):
    cut_the_install(rig, _SERVICE_IS_UP)


def it_installs_from_the_zip_alone(rig):
    machine = rig.machine
    machine.switch_on()
    first = machine.boot_id()
    machine.until(f"{{ {_HAS_FAILED}; }} || ! grep {first} /proc/sys/kernel/random/boot_id")
    machine.sh("! cat /boot/firmware/colocube-install.txt")
    assert rig.prop.comes_up()["faults"] == []
    assert machine.sh("ps=$(systemctl show --value -p MainPID colocube); stat -c %U /proc/$ps") == "colocube"
    for name, text in image.IMAGERS.items():
        assert machine.sh(f"cat /boot/firmware/{name}") == text.strip(), name
    machine.sh("! command -v gcc && ! ls /boot/firmware | grep -e install -e gz")
    machine.until(f"grep {image.HOST_NAME}.local /boot/firmware/colocube.txt")
    assert rig.prop.config()["web"]["owner_token"] not in machine.sh("journalctl")
    assert machine.sh("cd /sys/class/watchdog/watchdog0; cat state timeout").split() == ["active", "15"]
    return machine.sh("uname -m; cloud-init --version; nmcli --version").replace("\n", ", ")


def a_browser_claims_it_sets_up_a_box_and_solves_a_game(rig):
    with rig.phone() as page:
        claim(rig, page)
        visits.first_visit(page)
        shut = rig.prop.api("/api/state")["lock"]
        solved = rig.prop.play()
        assert (solved["status"], solved["lock"] != shut) == ("solved", True), solved
    rig.prop.api("/api/commands/reset", {})
    return f"the lock went from {shut} to {solved['lock']}"


def a_browser_updates_it_and_goes_back(rig):
    prop, before = rig.prop, rig.prop.all_it_has()
    with rig.phone() as page:
        visits.sign_in(page, PASSWORD)
        page.open("/owner#system")
        newer = rig.release("newer", "# A newer release.\n").with_name("card.zip")
        page.until(lambda: not page.find("#update [type=file]").send_keys(str(newer)), "a file")
        page.tap("Upload the update")
        page.sees("press either button")
        assert (prop.status()["job"] or {}).get("do") != "update"
        prop.press("front")
        page.sees("Step 2 of 3")
        page.sees("The update is done.")
        assert prop.all_it_has()[0] != before[0]
        assert prop.all_it_has()[1] == before[1]
        page.tap("Go back to the earlier version")
        page.sees("has gone back")
    assert prop.all_it_has() == before


def a_cut_just_after_an_update_has_started_brings_the_old_version_back(rig):
    prop, before = rig.prop, rig.prop.all_it_has()
    old = rig.machine.sh(f"readlink {CURRENT}")
    job = prop.update(rig.release("newer", "# A newer release.\n").read_bytes())
    rig.machine.until(f"test $(readlink {CURRENT}) != {old} && {_SERVICE_IS_UP}")
    rig.machine.cut_the_power()
    rig.machine.switch_on()
    assert prop.outcome(job) == "interrupted"
    prop.comes_up()
    assert prop.all_it_has() == before
    rig.machine.until("grep colocube-helper /var/lib/colocube-helper/earlier.log")


def a_bad_file_and_a_full_card_change_nothing(rig):
    prop, before = rig.prop, rig.prop.all_it_has()
    assert prop.outcome(prop.update(rig.first.read_bytes()[:-9])) == "bad_file"
    rig.machine.sh("fallocate -l $(($(df --output=avail -m / | tail -n 1) - 150))M /ballast")
    assert prop.outcome(prop.update(rig.first.read_bytes())) == "disk_full"
    rig.machine.sh("rm /ballast")
    assert prop.all_it_has() == before


def a_version_that_spoils_the_runs_and_dies_is_undone(rig):
    prop, before = rig.prop, rig.prop.all_it_has()
    broken = rig.release("broken", _SPOILS_THE_RUNS + _DIES_AT_START)
    assert prop.outcome(prop.update(broken.read_bytes())) == "failed"
    assert "it is broken" in prop.status()["job"]["detail"]
    prop.comes_up()
    assert prop.all_it_has() == before


def on(rig, network):
    eventually(lambda: rig.prop.status()["network"] == network, f"the {network}")


def a_wrong_password_leads_to_the_hotspot_which_a_phone_can_join(rig):
    machine, prop = rig.machine, rig.prop
    on(rig, "wifi")
    # As a power cut can leave them. The spare in NetworkManager's own file is then all that there is.
    machine.sh("truncate -s 0 /etc/netplan/*; rm -f /run/NetworkManager/system-connections/netplan-*")
    machine.sh("nmcli connection reload")
    machine.until("nmcli -g NAME,STATE connection show --active | grep colocube-wifi:activated")
    assert prop.ask("wifi", ssid=image.VENUE, password="not the password") == "not_joined"
    on(rig, "hotspot")
    assert "channel 6 " in machine.sh("iw dev wlan0 info")
    ssid, password = re.findall(r"(?:Name|Password): +(\S+)", machine.sh("cat /boot/firmware/colocube.txt"))
    machine.sh(
        f"wpa_passphrase {ssid} {password} >/run/phone; "
        "systemd-run --unit=rig-phone ip netns exec phone wpa_supplicant -i wlan2 -c /run/phone"
    )
    fetch = "from urllib.request import urlopen; urlopen('http://10.42.0.1:8080/static/common/icon.svg')"
    machine.until(f'ip netns exec phone python3 -c "{fetch}"')
    machine.sh("systemctl stop rig-phone")
    assert prop.ask("wifi", ssid=image.VENUE, password=image.VENUE_PASSWORD) == "done"
    assert (prop.status()["network"], prop.status()["wifi"]) == ("wifi", image.VENUE)


def it_falls_back_when_the_wi_fi_vanishes_and_goes_back_to_it(rig):
    rig.machine.sh("systemctl stop rig-venue")
    on(rig, "hotspot")
    rig.machine.sh("systemctl start rig-venue")
    on(rig, "wifi")


def its_name_and_hotspot_outlast_a_restart_and_a_file_begins_the_claim_again(rig):
    machine, prop = rig.machine, rig.prop
    assert prop.ask("name", name="crypt") == "done"
    eventually(lambda: prop.api("/api/system")["name"] == "crypt.local", "Avahi's name")
    assert prop.ask("hotspot", ssid="Stand; 7", password=" a\\b c;#1", always=True) == "done"
    assert (
        machine.sh("nmcli -s -e no -g 802-11-wireless-security.psk connection show colocube-hotspot")
        == "a\\b c;#1"
    )
    assert prop.ask("clock", time=2e9) == "done"
    assert machine.sh("date -u +%Y") == "2033"
    runs, config = prop.api("/api/runs"), machine.sh(f"cat {CONFIG}")
    prop.api("/api/system/shut_down", {})
    machine.goes_off()
    (reset := rig.folder / "colocube-reset.txt.txt").touch()
    image.copy_to_boot_drive(machine.disk, reset)
    machine.switch_on()
    machine.until(
        'test ! -e /boot/firmware/colocube-reset.txt.txt && test -z "$(systemctl list-jobs --no-legend)"'
    )
    prop.comes_up()
    on(rig, "hotspot")
    assert (machine.sh("hostname"), machine.sh(f"cat {CONFIG}")) == ("crypt", config)
    with rig.phone() as page:
        claim(rig, page)
    assert prop.api("/api/runs") == runs


CHECKS = (
    a_cut_during_cloud_init_and_a_damaged_file_leave_an_explanation,
    the_power_goes_during_the_build,
    the_power_goes_at_the_first_start,
    it_installs_from_the_zip_alone,
    a_browser_claims_it_sets_up_a_box_and_solves_a_game,
    a_browser_updates_it_and_goes_back,
    a_cut_just_after_an_update_has_started_brings_the_old_version_back,
    a_bad_file_and_a_full_card_change_nothing,
    a_version_that_spoils_the_runs_and_dies_is_undone,
    a_wrong_password_leads_to_the_hotspot_which_a_phone_can_join,
    it_falls_back_when_the_wi_fi_vanishes_and_goes_back_to_it,
    its_name_and_hotspot_outlast_a_restart_and_a_file_begins_the_claim_again,
)
