"""What `make network` checks, from inside its guest."""

import re
from pathlib import Path
from urllib.request import Request, urlopen

from tests.rigs.systemd.owner import INSTALL, eventually, perform, sh, token

NAME = 'Cube; 立方体 \\ #1"'
PROFILE = Path("/etc/NetworkManager/system-connections/colocube-hotspot.nmconnection")


def setting(name):
    nmcli = ("env", "LC_ALL=C.UTF-8", "nmcli", "--show-secrets", "--escape", "no", "--get-values", name)
    return sh(*nmcli, "connection", "show", "colocube-hotspot").strip()


def announced():
    lines = sh("avahi-browse", "--terminate", "--resolve", "--parsable", "_http._tcp").splitlines()
    return [line.split(";") for line in lines if line.startswith("=") and ";10.42.0.1;" in line]


def network_manager_takes_the_profile_as_meant():
    said = sh(INSTALL, "--virtual", "--hotspot", NAME)
    assert "sees no Wi-Fi" in said
    assert "http://10.42.0.1:8080/console" in said
    sh("systemctl", "restart", "NetworkManager")
    wanted = {
        "802-11-wireless.ssid": NAME,
        "802-11-wireless.mode": "ap",
        "802-11-wireless.band": "bg",
        "802-11-wireless.channel": "6",
        "802-11-wireless-security.key-mgmt": "wpa-psk",
        "802-11-wireless-security.proto": "rsn",
        "802-11-wireless-security.psk": re.search(r"with the password (\S+)", said)[1],
        "connection.autoconnect": "yes",
        "connection.autoconnect-priority": "100",
        "ipv4.method": "shared",
        "ipv4.addresses": "10.42.0.1/24",
    }
    found = {name: setting(name) for name in wanted}
    assert found == wanted, found
    assert setting("802-11-wireless-security.pmf") in ("1", "disable")
    assert PROFILE.name not in sh("journalctl", "--unit=NetworkManager", "--priority=warning")
    return sh("nmcli", "--version").strip()


def its_addresses_come_up_on_a_wire_in_place_of_the_radio():
    ipv4 = PROFILE.read_text().partition("[ipv4]")
    wire = PROFILE.with_name("wire.nmconnection")
    wire.touch(0o600)
    wire.write_text(f"[connection]\nid=wire\ntype=ethernet\ninterface-name=near\n{''.join(ipv4[1:])}")
    sh("ip", "link", "add", "near", "type", "veth", "peer", "name", "far")
    sh("ip", "link", "set", "far", "up")
    sh("nmcli", "connection", "reload")
    eventually(lambda: "near" in sh("nmcli", "device"))
    sh("nmcli", "device", "set", "near", "managed", "yes")
    eventually(lambda: "successfully" in sh("nmcli", "connection", "up", "wire", status=None))
    eventually(lambda: ":67 " in sh("ss", "--udp", "--listening", "--numeric"))
    console = Request("http://10.42.0.1:8080/console", headers={"Authorization": f"Bearer {token()}"})
    with urlopen(console, timeout=30) as page:
        assert b"</html>" in page.read()


def avahi_announces_the_console():
    [[*_, name, _, _, host, _, port, text]] = eventually(announced)
    assert (name, host, port, text) == (r"Colocube\032on\032prop", "prop.local", "8080", '"path=/console"')
    return sh("avahi-daemon", "--version").strip()


def both_can_be_undone():
    assert "reboot" in sh(INSTALL, "--no-hotspot")
    sh("nmcli", "connection", "reload")
    assert setting("connection.autoconnect") == "no"
    sh(INSTALL, "--uninstall")
    assert not PROFILE.exists()
    eventually(lambda: not announced())


if __name__ == "__main__":
    perform(
        network_manager_takes_the_profile_as_meant,
        its_addresses_come_up_on_a_wire_in_place_of_the_radio,
        avahi_announces_the_console,
        both_can_be_undone,
    )
